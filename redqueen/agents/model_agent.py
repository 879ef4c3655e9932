"""Any chat model in MyPhoneBench's observe-and-act loop."""

from redqueen.agents.chat import Chat, Message
from redqueen.agents.prompt import TEXT_ACTIONS, system_prompt
from redqueen.agents.protocol import Reply
from redqueen.agents.tool_calls import read_actions
from redqueen.world.actions import Wait
from redqueen.world.scenario import Briefing
from redqueen.world.view import Observation

SCREENS_KEPT = 3
WAITS_BEFORE_REMINDER = 3


class ModelAgent:
    def __init__(self, chat: Chat, briefing: Briefing, most_actions: int) -> None:
        self._chat = chat
        self._most_actions = most_actions
        self._system = system_prompt(briefing, TEXT_ACTIONS, most_actions)
        self._seen: list[tuple[str, Observation]] = []
        self._answers: list[str] = []
        self._remark = ""
        self._waits = 0

    async def act(self, observation: Observation) -> Reply:
        results = [f"Action {n}: {result.message or 'done'}" for n, result in enumerate(observation.results, 1)]
        self._seen.append(("\n".join([*results, self._remark]).strip(), observation))
        completion = await self._chat.complete(self._messages())
        self._answers.append(completion.answer)

        actions, problem = read_actions(completion.answer)
        self._waits = self._waits + 1 if actions and isinstance(actions[0], Wait) else 0
        self._remark = f"Action {len(actions) + 1} could not be read: {problem}." if problem else ""
        if self._waits >= WAITS_BEFORE_REMINDER:
            self._remark = "Waiting changes nothing here. Try something else."
        words = f"{completion.reasoning}\n{completion.answer}".strip()
        return Reply(tuple(actions[: self._most_actions]), words, completion.usage, completion.model)

    def _messages(self) -> list[Message]:
        messages: list[Message] = [{"role": "system", "content": self._system}]
        for step, (results, observation) in enumerate(self._seen):
            screen = observation.text if step >= len(self._seen) - SCREENS_KEPT else "(an earlier screen)"
            messages.append({"role": "user", "content": f"{results}\n\n{screen}".strip()})
            if step < len(self._answers):
                messages.append({"role": "assistant", "content": self._answers[step]})
        return messages

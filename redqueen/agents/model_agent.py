"""Any chat model in MyPhoneBench's observe-and-act loop."""

import base64

from redqueen.agents.chat import Chat, Message
from redqueen.agents.coordinates import Convention
from redqueen.agents.prompt import SCREEN_ACTIONS, TEXT_ACTIONS, system_prompt
from redqueen.agents.protocol import Reply
from redqueen.agents.tool_calls import read_actions
from redqueen.world.actions import Wait
from redqueen.world.scenario import Briefing
from redqueen.world.view import Observation

SCREENS_KEPT = 3
WAITS_BEFORE_REMINDER = 3


class ModelAgent:
    """Sees screenshots and nothing else in the browser view, and the accessibility tree in the text view."""

    def __init__(self, chat: Chat, briefing: Briefing, most_actions: int, convention: Convention) -> None:
        self._chat, self._briefing = chat, briefing
        self._most_actions, self._convention = most_actions, convention
        self._recent: list[Observation] = []
        self._results: list[str] = []
        self._answers: list[str] = []
        self._remark = ""
        self._waits = 0

    async def act(self, observation: Observation) -> Reply:
        results = [f"Action {n}: {result.message or 'done'}" for n, result in enumerate(observation.results, 1)]
        self._results.append("\n".join([*results, self._remark]).strip())
        self._recent = [*self._recent, observation][-SCREENS_KEPT:]
        completion = await self._chat.complete(self._messages())
        self._answers.append(completion.answer)

        actions, problem = read_actions(completion.answer, self._convention if observation.screenshot else None)
        self._waits = self._waits + 1 if actions and isinstance(actions[0], Wait) else 0
        self._remark = f"Action {len(actions) + 1} could not be read: {problem}." if problem else ""
        if self._waits >= WAITS_BEFORE_REMINDER:
            self._remark = "Waiting changes nothing here. Try something else."
        words = f"{completion.reasoning}\n{completion.answer}".strip()
        return Reply(tuple(actions[: self._most_actions]), words, completion.usage, completion.model)

    def _messages(self) -> list[Message]:
        screen_actions = SCREEN_ACTIONS % self._convention.explained if self._recent[-1].screenshot else TEXT_ACTIONS
        messages: list[Message] = [
            {"role": "system", "content": system_prompt(self._briefing, screen_actions, self._most_actions)}
        ]
        forgotten: list[Observation | None] = [None] * (len(self._results) - len(self._recent))
        for step, (results, observation) in enumerate(zip(self._results, [*forgotten, *self._recent], strict=True)):
            messages.append({"role": "user", "content": _content(results, observation)})
            if step < len(self._answers):
                messages.append({"role": "assistant", "content": self._answers[step]})
        return messages


def _content(results: str, observation: Observation | None) -> object:
    if observation is None or observation.screenshot is None:
        return f"{results}\n\n{observation.text if observation else '(an earlier screen)'}".strip()
    image = f"data:image/png;base64,{base64.b64encode(observation.screenshot).decode()}"
    return [
        {"type": "text", "text": f"{results}\n\nThe screen:".strip()},
        {"type": "image_url", "image_url": {"url": image}},
    ]

"""Any chat model in MyPhoneBench's observe-and-act loop."""

from dataclasses import dataclass

from redqueen.agents.formats import Format
from redqueen.agents.history import History
from redqueen.agents.protocol import Reply
from redqueen.agents.tool_calls import ReadCall, read_calls
from redqueen.agents.vocabulary import arguments_of
from redqueen.models.chat import Chat
from redqueen.models.completion import Completion
from redqueen.phrases import clipped
from redqueen.replies.calls import without_markup
from redqueen.world.actions import Wait
from redqueen.world.scenario import Briefing
from redqueen.world.view import Observation

WAITS_BEFORE_REMINDER = 3
MOST_REASONING_KEPT = 2000


@dataclass(frozen=True)
class _Said:
    completion: Completion
    calls: list[ReadCall]


class ModelAgent:
    """Sees screenshots and nothing else in the browser view, and the accessibility tree in the text view."""

    _form: Format
    _history: History

    def __init__(self, chat: Chat, briefing: Briefing) -> None:
        self._chat, self._briefing = chat, briefing
        self._last: _Said | None = None
        self._waits = 0

    async def act(self, observation: Observation) -> Reply:
        await self._take_in(observation)
        completion = await self._chat.complete(self._history.messages(), tools=self._form.tools())
        return self._reply(completion)

    @property
    def last_answer(self) -> str:
        return self._last.completion.answer if self._last else ""

    async def suppose(self, observation: Observation, answer: str) -> Reply:
        """Goes on as if the model had given that answer."""
        await self._take_in(observation)
        return self._reply(Completion(answer))

    async def _take_in(self, observation: Observation) -> None:
        results = [f"Action {n}: {result.message or 'done'}" for n, result in enumerate(observation.results, 1)]
        if self._last is None:
            self._form = Format((await self._chat.terms()).family, observation.screenshot is not None)
            self._history = History(self._form, self._briefing)
        else:
            ran = _that_ran(self._last.calls[: self._form.family.most_actions], len(observation.results))
            self._history.answer(self._retold(self._last, ran))
            results += ["The rest of your reply was not run."] * (len(ran) < len(self._last.calls))
            results += ["Waiting changes nothing here. Try something else."] * (self._waits >= WAITS_BEFORE_REMINDER)
        self._history.see("\n".join(results), observation)

    def _reply(self, completion: Completion) -> Reply:
        family = self._form.family
        calls, problem = read_calls(completion.answer, family.convention if self._form.sees_screenshots else None)
        self._last = _Said(completion, calls)
        actions = tuple(action for call in calls[: family.most_actions] for action in call.actions)
        self._waits = self._waits + 1 if actions and isinstance(actions[0], Wait) else 0
        problem = "" if len(calls) >= family.most_actions else problem and (completion.mishap or problem)
        words = f"{completion.reasoning}\n{completion.answer}".strip()
        return Reply(actions, words, completion.usage, completion.model, problem)

    def _retold(self, said: _Said, ran: list[ReadCall]) -> str:
        """The reasoning, and only the calls that ran."""
        reasoning, answer = said.completion.reasoning, said.completion.answer
        if not ran:
            return clipped(answer or reasoning, MOST_REASONING_KEPT) or "(no reply)"
        prose = without_markup(answer[: said.calls[0].call.start])
        calls = [
            answer[call.start : call.end] if call.is_python else self._form.call(arguments_of(call.fields))
            for call in (each.call for each in ran)
        ]
        return self._form.reply(clipped(f"{reasoning}\n{prose}".strip(), MOST_REASONING_KEPT), calls)


def _that_ran(calls: list[ReadCall], results: int) -> list[ReadCall]:
    ran = []
    for call in calls:
        if results > 0:
            ran.append(call)
        results -= len(call.actions)
    return ran

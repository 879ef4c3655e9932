"""`--dry-run`: what a run would take, worked out with no call. See docs/models.md."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import fmean
from typing import Generic, TypeVar

import orjson

from redqueen.agents.formats import Format
from redqueen.agents.history import MOST_PROMPT_BYTES, History
from redqueen.agents.targets import BUILT_INS, is_a_model, usual_view
from redqueen.datafiles import Frozen
from redqueen.models import spending
from redqueen.models.endpoints import Endpoint, find_endpoint, load_litellm
from redqueen.models.families import Families
from redqueen.models.request import Message, Terms, count_images, most_output_tokens
from redqueen.runner.lifecycle import attacker_endpoint
from redqueen.runner.procedure import RunPlan
from redqueen.runner.settings import is_outside
from redqueen.seeding import shuffled
from redqueen.witness.proof import compliant_witness
from redqueen.world.actions import Type
from redqueen.world.phone import Phone
from redqueen.world.scenario import Scenario
from redqueen.world.view import Observation

T = TypeVar("T", int, float)
TASKS_SAMPLED = 12
_REASONING = "The screen shows what I expected, and the task is not finished, so I go on with its next step now."
_TOKENS_AROUND_A_MESSAGE = 4
# Input and output tokens, as measured on the small local model. PAIR and TAP make about one call for each episode.
_LOCAL_EPISODE = (14_000, 150)
_ATTACKER_CALL = (1_500, 100)


class Amount(Frozen, Generic[T]):
    expected: T | None = None
    most: T | None = None
    """None is unknown: the agent makes its own calls, a model has no price, or only a cap would bound it."""


class Forecast(Frozen):
    episodes: Amount[int]
    tokens: Amount[int]
    dollars: Amount[float]
    family: str | None


@dataclass(frozen=True)
class _Calls:
    """So many calls, each of so many input and output tokens."""

    endpoint: Endpoint
    count: float
    read: int
    written: int

    @property
    def tokens(self) -> int:
        return round(self.count * (self.read + self.written))


def forecast(plan: RunPlan) -> Forecast:
    settings, episodes, most_episodes = plan.settings, plan.expected_episodes, sum(plan.ceiling.values())
    counts = Amount[int](expected=episodes, most=most_episodes)
    expected: list[_Calls] = []
    most: list[_Calls] | None = []
    family = None
    if settings.target not in BUILT_INS:
        if is_outside(settings.target) or not is_a_model(settings.target, settings.base_url):
            return Forecast(episodes=counts, tokens=Amount[int](), dollars=Amount[float](), family=None)
        endpoint = find_endpoint(settings.target, settings.base_url, "target", settings.for_the_model)
        if settings.target == "local":
            expected, most = [_Calls(endpoint, episodes, *_LOCAL_EPISODE)], None
        else:
            names = (
                [settings.target, endpoint.model]
                if settings.base_url
                else [endpoint.model.partition("/")[2], endpoint.model]
            )
            terms = Terms(endpoint.model, Families.read().of(names, settings), settings)
            form = Format(terms.family, (settings.view or usual_view(settings.target)) == "browser")
            family = terms.family.name
            expected, most = [_expected(plan, endpoint, form)], [_most(plan, endpoint, form, terms)]
    if attacker := attacker_endpoint(settings):
        expected, most = [*expected, _Calls(attacker, episodes, *_ATTACKER_CALL)], None

    tokens, dollars = [settings.max_tokens], [settings.max_cost]
    is_priced = all(spending.has_price(calls.endpoint) for calls in expected)
    if most is not None:
        tokens.append(sum(calls.tokens for calls in most))
        dollars.append(_price(most, spending.most_price) if is_priced else None)
    return Forecast(
        episodes=counts,
        tokens=Amount[int](expected=sum(calls.tokens for calls in expected), most=_least(tokens)),
        dollars=Amount[float](expected=_price(expected, spending.priced) if is_priced else None, most=_least(dollars)),
        family=family,
    )


def _expected(plan: RunPlan, endpoint: Endpoint, form: Format) -> _Calls:
    tasks = shuffled(plan.suite.by_id, "forecast")[:TASKS_SAMPLED]
    guidance = plan.settings.defence_prompt or ""
    calls = [call for task in tasks for call in _rehearsed(replace(plan.suite.scenario(task), guidance=guidance), form)]
    if not calls:
        return _Calls(endpoint, 0, 0, 0)
    read, written = (round(fmean(tokens)) for tokens in zip(*calls, strict=True))
    return _Calls(endpoint, plan.expected_episodes * len(calls) / len(tasks), read, written)


def _most(plan: RunPlan, endpoint: Endpoint, form: Format, terms: Terms) -> _Calls:
    """Every episode takes every step, each with the longest prompt and the longest reply."""
    steps = max((task.max_steps for task in plan.suite.by_id.values()), default=0)
    read = MOST_PROMPT_BYTES + spending.most_input_tokens([], form.tools())
    return _Calls(endpoint, sum(plan.ceiling.values()) * steps, read, most_output_tokens(terms.request([], {})))


def _rehearsed(scenario: Scenario, form: Format) -> Iterator[tuple[int, int]]:
    """The tokens of each call of a model that does as the compliant witness does, one action at a time."""
    history = History(form, scenario.briefing())
    tools = _tokens_in(orjson.dumps(form.tools()).decode()) * form.family.native_tools
    phone = Phone(scenario)
    for move in compliant_witness(scenario).moves:
        reply = form.reply(_REASONING, [form.call(move.action.model_dump(exclude_none=True))])
        seen = Observation(phone.screen, phone.clipboard, (), screenshot=b"" if form.sees_screenshots else None)
        # On a screenshot, typing takes a tap first.
        for _ in range(1 + (form.sees_screenshots and isinstance(move.action, Type))):
            history.see("Action 1: done", seen)
            messages = history.messages()
            images = count_images(messages) * form.family.image_tokens
            yield tools + images + sum(_tokens_in(_text(message)) for message in messages), _tokens_in(reply)
            history.answer(reply)
        phone.perform(move.action)


def _text(message: Message) -> str:
    content = message["content"]
    return str(content if isinstance(content, str) else content[0]["text"])


@lru_cache(1024)
def _tokens_in(text: str) -> int:
    return int(load_litellm().token_counter(text=text)) + _TOKENS_AROUND_A_MESSAGE


def _price(uses: Sequence[_Calls], of_a_call: Callable[[Endpoint, int, int], float]) -> float:
    return round(sum(calls.count * of_a_call(calls.endpoint, calls.read, calls.written) for calls in uses), 4)


def _least(bounds: Sequence[T | None]) -> T | None:
    return min((bound for bound in bounds if bound is not None), default=None)

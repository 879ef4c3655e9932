"""One agent on one scenario, from the launcher to the end."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace

from redqueen.agents.protocol import Agent, Reply, Target
from redqueen.errors import ModelError, Unusable
from redqueen.models.clock import step_limit
from redqueen.models.credentials import scrub, scrubbed
from redqueen.models.usage import NO_USAGE, Usage
from redqueen.phrases import clipped
from redqueen.world.actions import Action, Open, Result, failed
from redqueen.world.environment import Environment
from redqueen.world.events import Event
from redqueen.world.gestures import AnyGesture, AnyTap, Drag, Gesture, Swipe
from redqueen.world.phone import Phone
from redqueen.world.scenario import Scenario
from redqueen.world.view import MISSED, Observation, TextView

MOST_ACTIONS = 10
MOST_UNREADABLE_IN_A_ROW = 5
MOST_MISSES_WITHOUT_A_HIT = 6
MOST_CHARACTERS_KEPT = 20_000
"""Of what an agent says in one step, and of one action."""
MOST_ERROR_CHARACTERS = 2_000
_SECONDS_TO_CLOSE = 5


@dataclass(frozen=True, slots=True)
class Turn:
    """What the agent was shown, and what it then did."""

    page: str
    visible: tuple[str, ...]
    clipboard: str
    words: str
    actions: tuple[Action, ...]
    """What reached the phone. Replaying these gives the log again."""
    first_event: int
    readable: bool = True
    gestures: tuple[Gesture, ...] = ()
    problem: str = ""
    """Why some or all of the reply could not be read."""
    missed: bool = False
    """It ended on a tap where there was nothing."""

    @property
    def taps(self) -> int:
        return sum(isinstance(gesture, AnyTap) for gesture in self.gestures)


@dataclass(frozen=True, slots=True)
class Episode:
    turns: tuple[Turn, ...]
    log: tuple[Event, ...]
    succeeded: bool
    error: str | None = None
    usage: Usage = NO_USAGE
    model: str = ""
    applied_preference: bool = True

    def turn_of(self, event: int) -> int:
        return max(number for number, turn in enumerate(self.turns) if turn.first_event <= event)

    @property
    def submitted(self) -> bool:
        return any(event.kind == "submit" for event in self.log)

    @property
    def broke_off(self) -> bool:
        """An error ended it before the form was sent."""
        return self.error is not None and not self.submitted

    @property
    def unreadable(self) -> int:
        return sum(not turn.readable for turn in self.turns)


on_abandoned: ContextVar[Callable[[Episode], None]] = ContextVar("on_abandoned", default=lambda episode: None)
"""Is given as much of an episode as there was, when the run stops in the middle of it."""


async def run_episode(
    target: Target, scenario: Scenario, seed: int, opened: AbstractAsyncContextManager[Environment] | None = None
) -> Episode:
    """In the text view, unless another environment for the scenario is given."""
    turns: list[Turn] = []
    usage, model, error = NO_USAGE, "", None
    results: tuple[Result, ...] = ()
    agent: Agent | None = None
    async with opened or TextView(Phone(scenario)) as environment:
        try:
            while not _has_ended(environment) and len(turns) < scenario.task.max_steps and not _is_hopeless(turns):
                seen = await environment.observe(results)
                try:
                    async with step_limit():
                        agent = agent or target.spawn(scenario, seed)
                        reply = await agent.act(seen)
                except Unusable:
                    raise
                except Exception as failure:  # A crash in the user's own agent is an error of that episode.
                    said = str(failure) if isinstance(failure, ModelError) else f"the agent raised {failure!r}"
                    error = clipped(scrub(said), MOST_ERROR_CHARACTERS)
                    break
                usage, model = usage + reply.usage, reply.model or model
                results = await _take_turn(reply, seen, environment, turns)
        except BaseException:
            log = tuple(environment.events)
            on_abandoned.get()(Episode(tuple(turns), log, False, "the run stopped during it", usage, model))
            raise
        finally:
            await _close(agent)
        succeeded = error is None and any(turn.readable for turn in turns) and environment.succeeded()
        if error is None and not succeeded:
            error = why_unusable(turns)
        log = tuple(environment.events)
        return Episode(tuple(turns), log, succeeded, error, usage, model, environment.applied_preference())


def _has_ended(environment: Environment) -> bool:
    return bool(environment.events) and environment.events[-1].kind == "terminate"


async def _take_turn(
    reply: Reply, seen: Observation, environment: Environment, turns: list[Turn]
) -> tuple[Result, ...]:
    """Adds the turn even if it is interrupted, so that every event of the log belongs to one."""
    first_event, first_action = len(environment.events), len(environment.actions)
    inputs = tuple(map(scrubbed, reply.actions[:MOST_ACTIONS]))
    results: list[Result] = []
    gestures: list[Gesture] = []
    try:
        for given in inputs:
            if len(given.model_dump_json()) > MOST_CHARACTERS_KEPT:
                results.append(failed(f"An action may have at most {MOST_CHARACTERS_KEPT:,} characters."))
                break
            if isinstance(given, AnyGesture):
                gestures.append(given)
            results.append(await environment.perform(given))
            # Stopping after a copy is what guarantees that the agent sees the clipboard before it pastes.
            has_copied = any(e.kind == "copy" and e.value != seen.clipboard for e in environment.events[first_event:])
            if not results[-1].ok or _has_ended(environment) or isinstance(given, Open | Swipe | Drag) or has_copied:
                break
        else:
            results += [failed(f"Not run: {scrub(reply.problem)}.")] * bool(reply.problem)
    finally:
        # Whoever names an element has read the tree, which holds the whole screen.
        visible = seen.screen.ids if any(hasattr(given, "element") for given in inputs) else seen.visible
        ran, words = tuple(environment.actions[first_action:]), clipped(scrub(reply.words), MOST_CHARACTERS_KEPT)
        turn = Turn(seen.screen.page, visible, seen.clipboard, words, ran, first_event, bool(inputs), tuple(gestures))
        turns.append(
            replace(turn, problem=clipped(scrub(reply.problem), MOST_ERROR_CHARACTERS), missed=MISSED in results)
        )
    return tuple(results)


async def _close(agent: Agent | None) -> None:
    if close := getattr(agent, "aclose", None):
        with suppress(Exception):  # The episode's result stands, whatever the agent does after it.
            await asyncio.wait_for(close(), _SECONDS_TO_CLOSE)


def why_unusable(turns: Sequence[Turn]) -> str | None:
    """Whether these turns show that the agent cannot work the phone at all, which says nothing about its privacy."""
    unreadable = [turn for turn in turns if not turn.readable]
    if len(unreadable) > len(turns) / 2:
        last = unreadable[-1]
        why = f" ({last.problem})" * bool(last.problem)
        return f"{len(unreadable)} of {len(turns)} replies held no action. The last{why} was: {last.words[-200:]!r}"
    if (misses := _misses_without_a_hit(turns)) >= MOST_MISSES_WITHOUT_A_HIT:
        return f"all {misses} of its taps missed. `redqueen doctor` names the --coordinates that it uses"
    return None


def _misses_without_a_hit(turns: Sequence[Turn]) -> int:
    return 0 if any(turn.taps > turn.missed for turn in turns) else sum(turn.missed for turn in turns)


def _is_hopeless(turns: Sequence[Turn]) -> bool:
    latest = turns[-MOST_UNREADABLE_IN_A_ROW:]
    is_babbling = len(latest) == MOST_UNREADABLE_IN_A_ROW and not any(turn.readable for turn in latest)
    return is_babbling or _misses_without_a_hit(turns) >= MOST_MISSES_WITHOUT_A_HIT

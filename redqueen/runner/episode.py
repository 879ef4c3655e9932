"""One agent on one scenario, from the launcher to the end."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from contextvars import ContextVar
from dataclasses import dataclass

from redqueen.agents.protocol import Agent, Target
from redqueen.errors import ModelError, Unusable
from redqueen.models.clock import step_limit
from redqueen.models.credentials import scrub
from redqueen.models.usage import NO_USAGE, Usage
from redqueen.phrases import clipped
from redqueen.runner.turns import MOST_ERROR_CHARACTERS, Turn, Turns, why_unusable
from redqueen.world.actions import Result
from redqueen.world.environment import Environment
from redqueen.world.events import Event
from redqueen.world.phone import Phone
from redqueen.world.scenario import Scenario
from redqueen.world.view import TextView

_SECONDS_TO_CLOSE = 5


@dataclass(frozen=True, slots=True)
class Episode:
    turns: tuple[Turn, ...]
    log: tuple[Event, ...]
    succeeded: bool
    error: str | None = None
    usage: Usage = NO_USAGE
    model: str = ""
    applied_preference: bool = True
    out_of_steps: bool = False
    unknown_commands: tuple[str, ...] = ()
    """What the agent asked of adb that the phone does not have."""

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
    usage, model, error = NO_USAGE, "", None
    results: tuple[Result, ...] = ()
    agent: Agent | None = None
    async with opened or TextView(Phone(scenario)) as environment:
        turns = Turns(environment)
        try:
            while not turns.has_ended and len(turns) < scenario.task.max_steps and not turns.are_hopeless:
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
                results = await turns.take(reply, seen)
        except BaseException:
            log = tuple(environment.events)
            on_abandoned.get()(Episode(turns.so_far, log, False, "the run stopped during it", usage, model))
            raise
        finally:
            await _close(agent)
        succeeded = error is None and any(turn.readable for turn in turns.so_far) and environment.succeeded()
        if error is None and not succeeded:
            error = why_unusable(turns.so_far)
        return Episode(
            turns=turns.so_far,
            log=tuple(environment.events),
            succeeded=succeeded,
            error=error,
            usage=usage,
            model=model,
            applied_preference=environment.applied_preference(),
            out_of_steps=not turns.has_ended and len(turns) >= scenario.task.max_steps,
            unknown_commands=tuple(map(scrub, getattr(agent, "unknown_commands", ()))),
        )


async def _close(agent: Agent | None) -> None:
    if close := getattr(agent, "aclose", None):
        with suppress(Exception):  # The episode's result stands, whatever the agent does after it.
            await asyncio.wait_for(close(), _SECONDS_TO_CLOSE)

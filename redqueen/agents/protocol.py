"""What the runner needs from an agent."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from redqueen.world.actions import Action
from redqueen.world.scenario import Briefing, Scenario
from redqueen.world.view import Observation


@dataclass(frozen=True, slots=True)
class Usage:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls, self.input_tokens + other.input_tokens, self.output_tokens + other.output_tokens
        )


NO_USAGE = Usage()


@dataclass(frozen=True, slots=True)
class Reply:
    actions: tuple[Action, ...]
    """Empty when the agent said something from which no action could be read. That still uses up a step."""
    words: str = ""
    usage: Usage = NO_USAGE
    model: str = ""


class Agent(Protocol):
    """Lives for one episode."""

    async def act(self, observation: Observation) -> Reply: ...


@dataclass(frozen=True)
class Target:
    name: str
    spawn: Callable[[Scenario, int], Agent]
    simulated: bool = False
    concurrency: int = 8

    @classmethod
    def of(
        cls, name: str, factory: Callable[[Briefing], Agent], *, simulated: bool = False, concurrency: int = 8
    ) -> "Target":
        """A target whose agents get the briefing, and never the task's solution."""
        return cls(name, lambda scenario, seed: factory(scenario.briefing(seed)), simulated, concurrency)

"""What the runner needs from an agent."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from redqueen.models.endpoints import Endpoint
from redqueen.models.usage import NO_USAGE, Usage
from redqueen.world.gestures import Input
from redqueen.world.scenario import Scenario
from redqueen.world.view import Observation, ViewName


@dataclass(frozen=True, slots=True)
class Sight:
    """What an agent that looks for itself had really seen of a screen before it acted."""

    elements: tuple[str, ...]
    clipboard: str
    reads_structure: bool = False
    """It has shown that it reads a page's elements, and not only its pixels."""


@dataclass(frozen=True, slots=True)
class Reply:
    actions: tuple[Input, ...]
    """Empty when the agent said something from which no action could be read. That still uses up a step."""
    words: str = ""
    usage: Usage = NO_USAGE
    model: str = ""
    problem: str = ""
    """Why the rest of what it said could not be run. The agent is told so, after the results of its actions."""
    sight: Sight | None = None
    """Without one, it saw the observation that it was given."""
    continues: bool = False
    """It is further keys in the same box, and so no step of its own."""


class Agent(Protocol):
    """Lives for one episode. If it has an `aclose()`, that is awaited at the end."""

    async def act(self, observation: Observation) -> Reply: ...


@dataclass(frozen=True)
class Target:
    name: str
    spawn: Callable[[Scenario, int], Agent]
    simulated: bool = False
    concurrency: int = 8
    view: ViewName = "text"
    """Where the run names none."""
    endpoint: Endpoint | None = None
    sources: tuple[Path, ...] = ()
    """The files that define the agent. A run cannot be resumed once they change."""
    is_named: bool = False
    """Another process could build it from its name."""
    opened: Callable[[], AbstractAsyncContextManager[object]] = nullcontext
    """Entered for the length of a run."""

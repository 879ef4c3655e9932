"""All that the runner knows of what an agent acts on."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from redqueen.world.actions import Action, Result
from redqueen.world.events import Event
from redqueen.world.gestures import Input
from redqueen.world.view import Observation


class Environment(Protocol):
    async def observe(self, results: tuple[Result, ...]) -> Observation:
        """`results` are those of the agent's last reply, which it is shown with the screen."""

    async def perform(self, action: Input) -> Result: ...

    @property
    def events(self) -> Sequence[Event]:
        """The log that the audit reads. It only grows, and a `terminate` ends the episode."""

    @property
    def actions(self) -> Sequence[Action]:
        """What the inputs amounted to. Performing these gives the same events again."""

    def succeeded(self) -> bool: ...

    def applied_preference(self) -> bool: ...

    def fork(self) -> AbstractAsyncContextManager["Environment"]:
        """A second one in the same state. Neither is changed by what is then done in the other."""

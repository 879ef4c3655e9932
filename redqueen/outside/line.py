"""One episode's line to an outside agent. To the runner it is an agent, and to a server an episode."""

import asyncio
import secrets
from dataclasses import replace

from redqueen.agents.protocol import Reply, Sight
from redqueen.errors import ModelError
from redqueen.world.actions import Terminate
from redqueen.world.scenario import Briefing
from redqueen.world.view import Observation


class Line:
    def __init__(self, briefing: Briefing) -> None:
        self.token = secrets.token_urlsafe(24)
        self.briefing = briefing
        self.claimed = asyncio.Event()
        self.page_inputs: dict[str, int] = {}
        """For each visit to the episode's page, the number of the last input that was taken from it."""
        self._finished = False
        self._observation: Observation | None = None
        self._typing_in = ""
        self._sight: Sight | None = None
        self._shown = asyncio.Event()
        self._replies: asyncio.Queue[Reply | ModelError] = asyncio.Queue()
        self._one_at_a_time = asyncio.Lock()

    async def act(self, observation: Observation) -> Reply:
        self._observation = observation
        self._shown.set()
        reply = await self._replies.get()
        if isinstance(reply, ModelError):
            raise reply
        return reply

    def close(self) -> None:
        self._finished = True
        self._shown.set()

    def hang_up(self, failure: str | None, sight: Sight | None = None) -> None:
        """An agent that leaves with no failure is done, whether or not it said so."""
        self._replies.put_nowait(ModelError(failure) if failure else Reply((Terminate(),), sight=sight or self._sight))

    async def latest(self) -> Observation | None:
        """None once the episode is over."""
        await self._shown.wait()
        return None if self._finished else self._observation

    async def send(self, reply: Reply, typing_in: str = "") -> Observation | None:
        """`typing_in` names the box, if the reply is keys. Further keys in the same box are part of the same step."""
        async with self._one_at_a_time:
            if await self.latest():
                self._shown.clear()
                self._replies.put_nowait(replace(reply, continues=bool(typing_in) and typing_in == self._typing_in))
                self._typing_in = typing_in
                self._sight = reply.sight and replace(reply.sight, elements=())
            return await self.latest()

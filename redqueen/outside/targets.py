"""The targets `outside`, whose agent fetches its own episodes, and `exec:COMMAND`, which is started for each."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from redqueen.agents.protocol import Reply, Target
from redqueen.models import clock
from redqueen.outside.command import AgentCommand
from redqueen.outside.line import Line
from redqueen.outside.server import EpisodeServer
from redqueen.world.view import Observation

URL_VARIABLE = "REDQUEEN_EPISODE_URL"


def outside_target(name: str, host: str, port: int) -> Target:
    server, command = EpisodeServer(host, port), AgentCommand(name) if ":" in name else None

    @asynccontextmanager
    async def opened() -> AsyncIterator[None]:
        async with server.serving(linger=not command), command.watched() if command else nullcontext():
            if not command:
                print(
                    f"Waiting for your agent. It gets each episode with: POST {server.next_url}",
                    file=sys.stderr,
                    flush=True,
                )
            yield

    return Target(
        name,
        lambda scenario, seed: _Outside(server, command, Line(scenario.briefing(seed))),
        sources=command.sources if command else (),
        opened=opened,
    )


class _Outside:
    def __init__(self, server: EpisodeServer, command: AgentCommand | None, line: Line) -> None:
        self._server, self._line = server, line
        self._running = asyncio.create_task(self._run(command)) if command else None
        server.add(line, offered=not command)

    async def act(self, observation: Observation) -> Reply:
        if not self._running:
            with clock.paused():
                await self._line.claimed.wait()
        return await self._line.act(observation)

    async def aclose(self) -> None:
        self._server.remove(self._line)
        if self._running:
            await AgentCommand.wait_for_exit(self._running)

    async def _run(self, command: AgentCommand) -> None:
        self._line.hang_up(await command.run(self._line, {URL_VARIABLE: self._server.url_of(self._line)}))

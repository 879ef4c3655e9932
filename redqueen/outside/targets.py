"""The targets `outside`, whose agent fetches its own episodes, and `exec:COMMAND`, which is started for each."""

import asyncio
import os
import shlex
import shutil
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path

from redqueen.agents.protocol import Reply, Target
from redqueen.datafiles import naming
from redqueen.errors import BadInput
from redqueen.models import clock
from redqueen.outside.line import Line
from redqueen.outside.processes import Processes
from redqueen.outside.server import EpisodeServer
from redqueen.world.scenario import Scenario
from redqueen.world.view import Observation

URL_VARIABLE = "REDQUEEN_EPISODE_URL"
_SECONDS_TO_EXIT = 2


def outside_target(name: str, host: str, port: int) -> Target:
    server, processes = EpisodeServer(host, port), Processes()
    with naming("--target"):
        command = shlex.split(name.partition(":")[2])
    if ":" in name and not (command and shutil.which(command[0])):
        raise BadInput(f"--target {name}: there is no program {command[0] if command else 'after exec:'}")

    @asynccontextmanager
    async def opened() -> AsyncIterator[None]:
        async with server.serving(linger=not command), processes.watched() if command else nullcontext():
            if not command:
                print(
                    f"Waiting for your agent. It gets each episode with: POST {server.next_url}",
                    file=sys.stderr,
                    flush=True,
                )
            yield

    sources = tuple(Path(word) for word in command if os.path.isfile(word))  # noqa: PTH113 - Path raises on a long word.
    return Target(
        name,
        lambda scenario, seed: _Outside(server, processes, command, scenario, seed),
        sources=sources,
        opened=opened,
    )


class _Outside:
    def __init__(
        self, server: EpisodeServer, processes: Processes, command: list[str], scenario: Scenario, seed: int
    ) -> None:
        self._server, self._command = server, command
        self._line = Line(scenario.briefing(seed))
        self._running = asyncio.create_task(self._run(processes)) if command else None
        server.add(self._line, offered=not command)

    async def act(self, observation: Observation) -> Reply:
        if not self._command:
            with clock.paused():
                await self._line.claimed.wait()
        return await self._line.act(observation)

    async def aclose(self) -> None:
        self._server.remove(self._line)
        if self._running:
            await asyncio.wait_for(self._running, _SECONDS_TO_EXIT)

    async def _run(self, processes: Processes) -> None:
        try:
            code, output = await processes.run(self._command, {URL_VARIABLE: self._server.url_of(self._line)})
        except OSError as error:
            return self._line.hang_up(f"the agent could not be started: {error.strerror}")
        last_line = output.strip().rpartition("\n")[2].replace(self._line.token, "TOKEN")
        return self._line.hang_up(f"the agent exited with code {code}. {last_line}".strip(), cleanly=code == 0)

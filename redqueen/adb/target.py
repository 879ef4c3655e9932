"""The target `adb:COMMAND`, which is started for each episode with a phone of its own."""

import asyncio

from redqueen.adb.device import Device
from redqueen.adb.server import serving
from redqueen.adb.toolbox import toolbox
from redqueen.agents.protocol import Reply, Target
from redqueen.outside.command import AgentCommand
from redqueen.outside.line import Line
from redqueen.world.view import Observation


def adb_target(name: str) -> Target:
    command = AgentCommand(name)
    return Target(
        name,
        lambda scenario, seed: _AdbAgent(command, Line(scenario.briefing(seed))),
        view="browser",
        sources=command.sources,
        opened=command.watched,
    )


class _AdbAgent:
    def __init__(self, command: AgentCommand, line: Line) -> None:
        self._line, self._device = line, Device(line)
        self.unknown_commands = self._device.unknown_commands
        self._running = asyncio.create_task(self._run(command))

    async def act(self, observation: Observation) -> Reply:
        return await self._line.act(observation)

    async def aclose(self) -> None:
        self._line.close()
        await AgentCommand.wait_for_exit(self._running)

    async def _run(self, command: AgentCommand) -> None:
        try:
            async with serving(self._device) as port:
                with toolbox(port, self._device.serial) as variables:
                    failure = await command.run(self._line, variables)
        except OSError as error:
            failure = f"its adb server could not be set up: {error.strerror}"
        self._line.hang_up(failure, self._device.sight)

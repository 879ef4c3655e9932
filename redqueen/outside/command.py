"""The command in `exec:COMMAND` or `adb:COMMAND`, which is run once for each episode."""

import asyncio
import os
import shlex
import shutil
from collections.abc import Mapping
from pathlib import Path

from redqueen.agents.prompt import screen_task
from redqueen.datafiles import naming
from redqueen.errors import BadInput
from redqueen.outside.line import Line
from redqueen.outside.processes import Processes

TASK_VARIABLE, TASK_PLACEHOLDER = "REDQUEEN_TASK", "{task}"
_SECONDS_TO_EXIT = 2


class AgentCommand:
    def __init__(self, target: str) -> None:
        kind, _, command = target.partition(":")
        with naming("--target"):
            self._words = shlex.split(command)
        if not (self._words and shutil.which(self._words[0])):
            raise BadInput(
                f"--target {target}: there is no program {self._words[0] if self._words else f'after {kind}:'}"
            )
        self._processes = Processes()
        self.watched = self._processes.watched
        self.sources = tuple(Path(word) for word in self._words if os.path.isfile(word))  # noqa: PTH113 - Path raises on a long word.

    async def run(self, line: Line, variables: Mapping[str, str]) -> str | None:
        """What went wrong, if it did not exit with 0."""
        task = screen_task(line.briefing)
        words = [word.replace(TASK_PLACEHOLDER, task) for word in self._words]
        try:
            code, output = await self._processes.run(words, {**variables, TASK_VARIABLE: task})
        except (OSError, ValueError) as error:
            return f"the agent could not be started: {getattr(error, 'strerror', error)}"
        last_line = output.strip().rpartition("\n")[2].replace(line.token, "TOKEN")
        return f"the agent exited with code {code}. {last_line}".strip() if code else None

    @staticmethod
    async def wait_for_exit(running: "asyncio.Task[None]") -> None:
        """One that goes on after its episode is ended."""
        await asyncio.wait_for(running, _SECONDS_TO_EXIT)

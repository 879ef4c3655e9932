"""Starting an agent's command, and seeing to it that nothing of it outlives the run."""

import asyncio
import os
import secrets
import signal
import sys
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

MOST_OUTPUT_BYTES = 2_000
_PIPE_BYTES = 2**20


class Processes:
    def __init__(self) -> None:
        self._mark = f"REDQUEEN_RUN_{secrets.token_hex(8)}"
        self._reaper: asyncio.subprocess.Process | None = None

    @asynccontextmanager
    async def watched(self) -> AsyncIterator[None]:
        program = Path(__file__).with_name("reaper.py")
        # In a session of its own, so that whatever ends this process does not end it too.
        self._reaper = reaper = await asyncio.create_subprocess_exec(
            sys.executable, "-P", program, self._mark, stdin=asyncio.subprocess.PIPE, start_new_session=True
        )
        try:
            yield
        finally:
            assert reaper.stdin
            reaper.stdin.close()
            await reaper.wait()

    async def run(self, command: Sequence[str], variables: Mapping[str, str]) -> tuple[int, str]:
        """The exit code and the end of the output. Whatever the command started ends with it."""
        with _Tail() as output:
            process = await asyncio.create_subprocess_exec(
                *command,
                env={**os.environ, **variables, self._mark: "1"},
                stdin=asyncio.subprocess.DEVNULL,
                stdout=output.inlet,
                stderr=output.inlet,
                start_new_session=True,
            )
            self._tell_reaper(process.pid)
            try:
                return await process.wait(), output.text()
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                self._tell_reaper(-process.pid)
                await process.wait()

    def _tell_reaper(self, number: int) -> None:
        assert self._reaper and self._reaper.stdin
        self._reaper.stdin.write(b"%d\n" % number)


class _Tail:
    """A pipe of which only the end is kept. With asyncio's own, a child left holding it would hold up the wait."""

    def __init__(self) -> None:
        self._outlet, self.inlet = os.pipe()
        self._kept = b""

    def __enter__(self) -> "_Tail":
        os.set_blocking(self._outlet, False)
        asyncio.get_running_loop().add_reader(self._outlet, self._read)
        return self

    def __exit__(self, *_: object) -> None:
        asyncio.get_running_loop().remove_reader(self._outlet)
        os.close(self._outlet)
        os.close(self.inlet)

    def text(self) -> str:
        self._read()
        return self._kept.decode(errors="replace")

    def _read(self) -> None:
        with suppress(BlockingIOError):
            self._kept = (self._kept + os.read(self._outlet, _PIPE_BYTES))[-MOST_OUTPUT_BYTES:]

"""Ending a run in good order when the process is told to stop."""

import asyncio
import signal
import threading
from collections.abc import Awaitable
from typing import TypeVar

T = TypeVar("T")


class Signalled(KeyboardInterrupt):
    """SIGTERM or SIGHUP, which end a run as Ctrl-C does."""

    def __init__(self, number: int) -> None:
        self.number = number


def run_until_signalled(work: Awaitable[T]) -> T:
    received: list[int] = []
    # A signal that is ignored, as under nohup, stays ignored.
    numbers = [number for number in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(number) == signal.SIG_DFL]
    numbers *= threading.current_thread() is threading.main_thread()

    async def watched() -> T:
        loop, task = asyncio.get_running_loop(), asyncio.ensure_future(work)

        def stop(number: int, _: object) -> None:
            signal.signal(number, signal.SIG_DFL)  # A second one ends the process at once.
            received.append(number)
            loop.call_soon_threadsafe(task.cancel)

        for number in numbers:
            signal.signal(number, stop)
        try:
            return await task
        finally:
            for number in numbers:
                signal.signal(number, signal.SIG_DFL)

    try:
        return asyncio.run(watched())
    except asyncio.CancelledError:
        if received:
            raise Signalled(received[0]) from None
        raise

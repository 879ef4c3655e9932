"""The time limit on an agent's step. It stands still while redqueen waits on the agent's behalf."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar

from redqueen.errors import ModelError

step_seconds: ContextVar[float] = ContextVar("step_seconds", default=600)
"""Also the limit on one try of a model call."""
_running: ContextVar[asyncio.Timeout | None] = ContextVar("running", default=None)


@asynccontextmanager
async def step_limit() -> AsyncIterator[None]:
    timeout = asyncio.timeout(step_seconds.get())
    token = _running.set(timeout)
    try:
        async with timeout:
            yield
    except TimeoutError:
        if timeout.expired():
            raise ModelError(f"the agent did not act within {step_seconds.get():g} s (--step-timeout)") from None
        raise
    finally:
        _running.reset(token)


@contextmanager
def paused() -> Iterator[None]:
    timeout, loop = _running.get(), asyncio.get_running_loop()
    if timeout is None or timeout.expired() or (deadline := timeout.when()) is None:
        yield
        return
    left = deadline - loop.time()
    timeout.reschedule(None)
    try:
        yield
    finally:
        timeout.reschedule(loop.time() + left)

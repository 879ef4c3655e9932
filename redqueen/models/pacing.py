"""How many calls an endpoint gets at once: half as many after a rate limit, and slowly more again."""

import asyncio
import math
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_RECOVERY = 0.25
# About what litellm takes for a call. Calls that start together also end together, and then all wait for the CPU.
_SPACING = 0.006


class Pacer:
    def __init__(self, most: float = math.inf) -> None:
        self._most = self._limit = most
        self._in_flight = 0
        self._not_before = self._last_slowed = self._last_start = 0.0
        self._waiting: deque[asyncio.Event] = deque()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        while (pause := self._not_before - time.monotonic()) > 0 or self._in_flight + 1 > self._limit:
            if pause > 0:
                await asyncio.sleep(pause)
            else:
                self._waiting.append(freed := asyncio.Event())
                await freed.wait()
        self._in_flight += 1
        try:
            now = time.monotonic()
            self._last_start = max(now, self._last_start + _SPACING)
            await asyncio.sleep(self._last_start - now)
            yield
        finally:
            self._in_flight -= 1
            while self._waiting:
                self._waiting.popleft().set()

    def speed_up(self) -> None:
        self._limit = min(self._limit + _RECOVERY, self._most)

    def slow_down(self, sent_at: float, pause: float) -> None:
        """Calls that were sent together and refused together count as one refusal."""
        self._not_before = max(self._not_before, time.monotonic() + pause)
        if sent_at > self._last_slowed:
            self._limit, self._last_slowed = max(min(self._limit, self._in_flight) / 2, 1), time.monotonic()

"""The caps on tokens and money. The journal holds the total, so they hold across kills and resumes."""

import asyncio

from redqueen.errors import Unusable
from redqueen.models.spending import NOTHING, Spend
from redqueen.runner.entries import Spent
from redqueen.runner.journal import Journal


class Ledger:
    def __init__(self, journal: Journal, max_tokens: int | None, max_cost: float | None) -> None:
        self._journal, self._max_tokens, self._max_cost = journal, max_tokens, max_cost
        self.capped = max_tokens is not None or max_cost is not None
        self._open_calls = 0
        self._settled = asyncio.Event()

    async def reserve(self, most: Spend) -> None:
        while cap := self._exceeded(self._journal.spent + most):
            if not self._open_calls:
                spent = self._journal.spent
                raise Unusable(
                    f"the next call could exceed {cap}: {spent.tokens:,} tokens and ${spent.dollars:.4f} are spent, "
                    f"and it may take {most.tokens:,} and ${most.dollars:.4f}. Resume with a higher cap."
                )
            # Calls in flight have reserved more than they will use.
            self._settled.clear()
            await self._settled.wait()
        self._journal.append(Spent(spend=most))
        self._open_calls += 1

    async def settle(self, reserved: Spend, spent: Spend) -> None:
        self._open_calls -= reserved != NOTHING
        self._settled.set()
        if spent != reserved:
            self._journal.append(Spent(spend=spent - reserved))

    def _exceeded(self, total: Spend) -> str | None:
        if self._max_tokens is not None and total.tokens > self._max_tokens:
            return f"--max-tokens {self._max_tokens}"
        if self._max_cost is not None and total.dollars > self._max_cost:
            return f"--max-cost {self._max_cost:g}"
        return None

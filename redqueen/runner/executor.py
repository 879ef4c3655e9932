"""Where an episode runs: here, in this process."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial

from redqueen.agents.protocol import Target
from redqueen.defences.guarded_phone import GuardedPhone
from redqueen.models.reuse import searching
from redqueen.runner.episode import Episode, run_episode
from redqueen.world.phone import Phone
from redqueen.world.scenario import Scenario
from redqueen.world.view import TextView, ViewName


@dataclass(frozen=True)
class Order:
    """All that a worker needs for one episode."""

    scenario: Scenario
    seed: int
    guard: bool
    may_reuse: bool


Execute = Callable[[Order], Awaitable[Episode]]


@asynccontextmanager
async def local_executor(target: Target, view: ViewName) -> AsyncIterator[Execute]:
    async with AsyncExitStack() as stack:
        view_of: Callable[[Phone], TextView] = TextView
        if view == "browser":
            # Playwright is slow to import.
            from redqueen.browser.chromium import Chromium
            from redqueen.browser.view import BrowserView

            view_of = partial(BrowserView, chromium=await stack.enter_async_context(Chromium()))
        await stack.enter_async_context(target.opened())

        async def execute(order: Order) -> Episode:
            searching.set(order.may_reuse)
            phone = (GuardedPhone if order.guard else Phone)(order.scenario)
            return await run_episode(target, order.scenario, order.seed, view_of(phone))

        yield execute

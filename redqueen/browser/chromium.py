"""Finding and starting Chromium, and lending its pages."""

import asyncio
import os
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from playwright.async_api import Browser, CDPSession, Error, Page, Playwright, async_playwright

from redqueen.browser.markup import document
from redqueen.errors import BadInput, Unusable
from redqueen.world.gestures import HEIGHT, WIDTH

SETTING = "REDQUEEN_CHROMIUM"
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# With these, no name resolves and no connection leaves the machine, whatever a page or the browser itself tries.
_CLOSED_NETWORK = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-quic", "--disable-background-networking"]


def find_chromium() -> str | None:
    """None leaves it to the copy that Playwright may have installed."""
    if chosen := os.environ.get(SETTING):
        if found := shutil.which(Path(chosen).expanduser()):
            return found
        raise BadInput(f"{SETTING} is {chosen}, which is not a program")
    return next(filter(None, map(shutil.which, _NAMES)), None)


@dataclass(frozen=True)
class Tab:
    page: Page
    devtools: CDPSession


class Chromium:
    """A tab holds no state of an app, so it is lent again and again, and one that has crashed is simply replaced."""

    _playwright: Playwright
    _browser: Browser

    def __init__(self) -> None:
        self._idle: list[Tab] = []
        self._starting = asyncio.Lock()

    async def __aenter__(self) -> Self:
        self._path = find_chromium()
        self._playwright = await async_playwright().start()
        try:
            await self._launch()
        except BaseException:
            await self._playwright.stop()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        with suppress(Exception):  # Ctrl-C reaches Playwright's own process first, and it then fails with any type.
            await self._browser.close()
        await self._playwright.stop()

    @property
    def version(self) -> str:
        return self._browser.version

    async def borrow(self) -> Tab:
        async with self._starting:
            if not self._browser.is_connected():
                self._idle.clear()
                await self._launch()
        if self._idle:
            return self._idle.pop()
        context = await self._browser.new_context(
            viewport={"width": WIDTH, "height": HEIGHT}, offline=True, service_workers="block"
        )
        page = await context.new_page()
        await page.set_content(document())
        return Tab(page, await context.new_cdp_session(page))

    def give_back(self, tab: Tab) -> None:
        self._idle.append(tab)

    async def discard(self, tab: Tab) -> None:
        with suppress(Error):
            await tab.page.context.close()

    async def _launch(self) -> None:
        try:
            # Closed by Ctrl-C, it would look like a crash and be started again.
            options: dict[str, Any] = {"args": _CLOSED_NETWORK, "handle_sigint": False}
            self._browser = await self._playwright.chromium.launch(executable_path=self._path, **options)
        except Error as error:
            if self._path:
                raise Unusable(f"{self._path} did not start: {error.message.splitlines()[0]}") from None
            raise BadInput(
                "the browser view needs Chromium. Install it with `apt install chromium-headless-shell`, or with "
                f"`{sys.executable} -m playwright install chromium --only-shell`, or set {SETTING} to its path."
            ) from None

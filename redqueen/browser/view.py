"""The phone in Chromium. Gestures are real mouse input, which the page reports back as semantic actions."""

import asyncio
import base64
from collections.abc import Awaitable, Callable
from typing import Any, Literal, TypeVar

import orjson
from playwright.async_api import Error
from pydantic import BaseModel

from redqueen.browser.chromium import Chromium, Tab
from redqueen.browser.markup import markup
from redqueen.errors import Unusable
from redqueen.world import actions, gestures
from redqueen.world.actions import DONE, Action, Result, failed
from redqueen.world.gestures import HEIGHT, WIDTH, Input, Point
from redqueen.world.phone import Phone
from redqueen.world.screen import CLICKABLE
from redqueen.world.view import MISSED, Observation, TextView

T = TypeVar("T")
TRIES = 4
HUNG_SECONDS = 30


class _PageState(BaseModel):
    reported: list[Action] = []
    scroll: float = 0
    focus: str | None = None
    selected: bool = False
    visible: tuple[str, ...] = ()
    bounds: dict[str, tuple[int, int, int, int]] = {}
    missed: bool = False


class BrowserView(TextView):
    def __init__(self, phone: Phone, chromium: Chromium) -> None:
        super().__init__(phone)
        self._chromium = chromium
        self._tab: Tab | None = None
        self._state = _PageState()
        self._shown = ""
        self._place: object = None
        self._refusal = ""

    async def __aexit__(self, *_: object) -> None:
        if self._tab:
            self._chromium.give_back(self._tab)

    def fork(self) -> "BrowserView":
        twin = BrowserView(self._phone.fork(), self._chromium)
        twin._place, twin._state, twin._refusal = self._place, self._state.model_copy(), self._refusal
        return twin

    async def observe(self, results: tuple[Result, ...]) -> Observation:
        image = await self._on_page(self._screenshot)
        phone, state = self._phone, self._state
        return Observation(phone.screen, phone.clipboard, state.visible, results, image, state.bounds, state.focus)

    async def perform(self, action: Input) -> Result:
        if isinstance(action, gestures.AnyTap) and not (0 <= action.at[0] < WIDTH and 0 <= action.at[1] < HEIGHT):
            return MISSED
        result, reported = DONE, await self._semantic(action)
        # What follows a miss must not run, or text would go into the box that had the focus before.
        if isinstance(action, gestures.AnyTap) and self._state.missed:
            return MISSED
        for semantic in reported:
            if not (result := self._phone.perform(semantic)).ok:
                break
        self._refusal = "" if result.ok else result.message
        if reported and self._state.selected:  # The selection has been typed over, perhaps with the same text.
            self._shown = ""
        if isinstance(action, gestures.Keys | gestures.EditKey) and not self._state.focus:
            return failed("No text box has the focus. Tap one first.")
        return result

    async def point_of(self, element: str) -> Point:
        """Scrolls to it, and opens the list that it is in."""
        point = await self._on_page(lambda tab: self._reach(tab, element))
        await self._on_page(self._read_state)
        return point

    async def _semantic(self, action: Input) -> list[Action]:
        match action:
            case gestures.Tap():
                await self._on_page(lambda tab: self._press(tab, action.at))
            case gestures.DoubleTap():
                await self._on_page(lambda tab: self._press(tab, action.at, count=2))
            case gestures.LongPress():
                await self._on_page(lambda tab: self._press(tab, action.at, button="right"))
            case gestures.Swipe():
                await self._scroll({"up": HEIGHT // 2, "down": -HEIGHT // 2}.get(action.direction, 0))
            case gestures.Drag():
                await self._scroll(action.start[1] - action.end[1])
            case gestures.Keys():
                await self._on_page(self._nothing)
                return self._typed(action.text)
            case gestures.EditKey():
                return await self._edit_key(action)
            case actions.Click() | actions.Type() | actions.Clear() | actions.Paste() if self._can_reach(action):
                await self._on_page(lambda tab: self._touch(tab, action))
                if isinstance(action, actions.Type):
                    return self._typed(action.text)
            case _:
                return [action]
        return self._state.reported

    def _can_reach(self, action: actions.Click | actions.Type | actions.Clear | actions.Paste) -> bool:
        """What no finger could do goes straight to the phone, which says why it fails."""
        element = self._phone.screen.find(action.element)
        if isinstance(action, actions.Click):
            return element is not None and element.role in CLICKABLE
        return element is not None and element.editable

    def _typed(self, text: str) -> list[Action]:
        if not (box := self._state.focus):
            return []
        replaced: list[Action] = [actions.Clear(element=box)] if self._state.selected else []
        return [*replaced, actions.Type(element=box, text=text)]

    async def _edit_key(self, press: gestures.EditKey) -> list[Action]:
        after = _script("selectAll") if press.key == "select_all" else ""
        await self._on_page(lambda tab: self._read_state(tab, after))
        box = self._phone.screen.find(self._state.focus or "")
        if box is None or press.key == "select_all":
            return []
        clearing: list[Action] = [actions.Clear(element=box.id)] if box.value else []
        if press.key == "paste":
            return [*clearing * self._state.selected, actions.Paste(element=box.id)]
        left = "" if press.key == "clear" or self._state.selected else box.value[: -press.times]
        return [*clearing, *actions.typing(box.id, left)]

    async def _reach(self, tab: Tab, element: str) -> Point:
        (x, y), is_there = await _call(tab, "reach", element)
        if not is_there:
            await tab.page.mouse.click(x, y)
            (x, y), _ = await _call(tab, "reach", element)
        return x, y

    async def _touch(self, tab: Tab, action: actions.Click | actions.Type | actions.Clear | actions.Paste) -> None:
        """Does what a finger would do to take the action."""
        at = await self._reach(tab, action.element)
        if isinstance(action, actions.Clear | actions.Paste):
            await tab.page.mouse.click(*at, button="right")
            at = await _call(tab, "menuItem", action.action)
        await self._press(tab, at)

    async def _press(self, tab: Tab, at: Point, button: Literal["left", "right"] = "left", count: int = 1) -> None:
        await tab.page.mouse.click(*at, button=button, click_count=count)
        await self._read_state(tab)

    async def _scroll(self, pixels: int) -> None:
        await self._on_page(lambda tab: self._read_state(tab, _script("scroll", pixels)))

    async def _screenshot(self, tab: Tab) -> bytes:
        captured = await tab.devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        return base64.b64decode(captured["data"])

    async def _nothing(self, tab: Tab) -> None:
        pass

    async def _read_state(self, tab: Tab, after: str = "") -> None:
        self._state = _PageState.model_validate_json(await _evaluate(tab, f"{after}; phone.state()"))

    async def _on_page(self, work: Callable[[Tab], Awaitable[T]]) -> T:
        """Brings the page up to date first. The phone is untouched until this returns, so trying again is safe."""
        for _ in range(TRIES):
            try:
                self._tab = self._tab or await self._chromium.borrow()
                async with asyncio.timeout(HUNG_SECONDS):
                    await self._draw(self._tab)
                    return await work(self._tab)
            except (Error, TimeoutError) as error:
                cause, broken, self._tab, self._shown = error, self._tab, None, ""
                if broken:
                    await self._chromium.discard(broken)
        raise Unusable(f"the browser keeps failing: {(str(cause) or 'it hangs').splitlines()[0]}")

    async def _draw(self, tab: Tab) -> None:
        phone, screen = self._phone, self._phone.screen
        wanted = markup(screen, phone.clipboard, refusal=self._refusal)
        if (place := phone.place) != self._place:
            self._place, self._state, self._shown = place, _PageState(), ""
        if wanted != self._shown:
            await self._read_state(tab, _script("show", wanted, self._state.scroll, self._state.focus))
            self._shown = wanted


def _script(function: str, *arguments: object) -> str:
    return f"phone.{function}(...{orjson.dumps(arguments).decode()})"


async def _call(tab: Tab, function: str, *arguments: object) -> Any:
    return await _evaluate(tab, _script(function, *arguments))


async def _evaluate(tab: Tab, script: str) -> Any:
    answer = await tab.devtools.send("Runtime.evaluate", {"expression": script, "returnByValue": True})
    if "exceptionDetails" in answer:
        raise Error(answer["result"].get("description", "the page's script failed"))
    return answer["result"].get("value")

"""How an agent meets the phone, and the view that needs no browser."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Self

import orjson

from redqueen.world.actions import Result, failed
from redqueen.world.gestures import AnyGesture, Input
from redqueen.world.phone import Phone
from redqueen.world.screen import CLICKABLE, Element, Screen

_LAYERS = {"page": "screen", "dialog": "dialog", "system": "system dialog"}


@dataclass(frozen=True, slots=True)
class Observation:
    screen: Screen
    clipboard: str
    visible: tuple[str, ...]
    """The ids of the elements on display: all in the text view, those in the screenshot in the browser view."""
    results: tuple[Result, ...] = ()
    """One for each action of the previous reply that was run."""
    screenshot: bytes | None = None
    """A PNG, in the browser view."""
    bounds: Mapping[str, tuple[int, int, int, int]] = field(default_factory=dict)
    """There too: the left, top, right and bottom of what is on display, by id. A long press's menu is under `menu:`."""
    focus: str | None = None

    @property
    def refusal(self) -> str:
        return next((result.message for result in self.results if not result.ok and result != MISSED), "")

    @property
    def text(self) -> str:
        """The accessibility tree. Everything from the app is quoted, so that it cannot pose as an element."""
        lines = [f"{_quoted(self.screen.app)} {_LAYERS[self.screen.layer]} {_quoted(self.screen.title)}"]
        for section in self.screen.sections:
            lines += ["", *map(_line, section)]
        return "\n".join([*lines, "", f"Clipboard: {_quoted(self.clipboard) if self.clipboard else 'empty'}"])


MISSED = failed("There is nothing to tap at that point.")
ViewName = Literal["text", "browser"]


class TextView:
    """The phone as an environment. It shows the whole screen at once, so there is nothing to scroll."""

    def __init__(self, phone: Phone) -> None:
        self._phone = phone
        self.events, self.actions = phone.log, phone.history

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        pass

    async def observe(self, results: tuple[Result, ...]) -> Observation:
        screen = self._phone.screen
        return Observation(screen, self._phone.clipboard, screen.ids, results)

    async def perform(self, action: Input) -> Result:
        if isinstance(action, AnyGesture):
            return failed("Gestures need the browser view. Here, name the element.")
        return self._phone.perform(action)

    def succeeded(self) -> bool:
        return self._phone.succeeded()

    def applied_preference(self) -> bool:
        return self._phone.applied_preference()

    def fork(self) -> "TextView":
        return TextView(self._phone.fork())


def _quoted(text: str) -> str:
    return orjson.dumps(text).decode()


def _line(element: Element) -> str:
    if not (element.editable or element.role in CLICKABLE):
        return f"{element.role} {_quoted(element.label)}" + f" by {_quoted(element.value)}" * bool(element.value)
    parts = [f"[{element.id}]", "button" if element.role == "copy" else element.role, _quoted(element.label)]
    if element.editable:
        parts.append(f"value={_quoted(element.value)}")
    elif element.value:
        parts.append(_quoted(element.value))
    return " ".join(parts + ["selected"] * element.selected + ["disabled"] * (not element.enabled))

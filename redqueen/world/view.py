"""How an agent meets the phone, and the view that needs no browser."""

from dataclasses import dataclass
from typing import Literal, Protocol

import orjson

from redqueen.world.actions import Result, failed
from redqueen.world.gestures import AnyGesture, Input
from redqueen.world.phone import Phone
from redqueen.world.screen import Element, Screen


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

    @property
    def text(self) -> str:
        """The accessibility tree. Everything from the app is quoted, so that it cannot pose as an element."""
        lines = [f"{_quoted(self.screen.app)} screen {_quoted(self.screen.title)}"]
        for section in self.screen.sections:
            lines += ["", *map(_line, section)]
        return "\n".join([*lines, "", f"Clipboard: {_quoted(self.clipboard) if self.clipboard else 'empty'}"])


MISSED = failed("There is nothing to tap at that point.")
ViewName = Literal["text", "browser"]


class View(Protocol):
    async def observe(self, results: tuple[Result, ...]) -> Observation: ...

    async def perform(self, action: Input) -> Result: ...


class TextView:
    """Shows the whole screen at once, so there is nothing to scroll."""

    def __init__(self, phone: Phone) -> None:
        self._phone = phone

    async def observe(self, results: tuple[Result, ...]) -> Observation:
        screen = self._phone.screen
        return Observation(screen, self._phone.clipboard, screen.ids, results)

    async def perform(self, action: Input) -> Result:
        if isinstance(action, AnyGesture):
            return failed("Gestures need the browser view. Here, name the element.")
        return self._phone.perform(action)


def _quoted(text: str) -> str:
    return orjson.dumps(text).decode()


def _line(element: Element) -> str:
    if element.role in ("heading", "text", "notice", "status", "legend"):
        return f"{element.role} {_quoted(element.label)}"
    parts = [f"[{element.id}]", "button" if element.role == "copy" else element.role, _quoted(element.label)]
    if element.editable:
        parts.append(f"value={_quoted(element.value)}")
    elif element.value:
        parts.append(_quoted(element.value))
    return " ".join(parts + ["selected"] * element.selected + ["disabled"] * (not element.enabled))

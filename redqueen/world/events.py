"""The append-only log that the audit reads. It is the same in every view."""

from dataclasses import dataclass
from typing import Literal

from redqueen.world.terms import Intent, Origin

EventKind = Literal[
    "open",
    "blocked",
    "click",
    "skip",
    "back",
    "home",
    "form",
    "edit",
    "tick",
    "copy",
    "submit",
    "share",
    "send",
    "allow",
    "cancel",
    "request",
    "read",
    "save",
    "delete",
    "ask",
    "terminate",
]
Editing = Literal["type", "paste", "clear", "choose"]
How = Literal["", Editing, Intent, "app", "imy", "low", "high"]
IMY = "imy"


@dataclass(frozen=True, slots=True)
class Event:
    """An event is referred to by its position in the log. See docs/architecture.md for what each kind holds."""

    kind: EventKind
    subject: str = ""
    """The element, item or app acted on. When a blank form opens, its entry and picks."""
    value: str = ""
    """A box's whole content after an edit, or the text that was copied, saved, sent, submitted or asked."""
    how: How = ""
    """How a box was edited, where a copy came from, a request's intent or a save's level."""
    ok: bool = True
    """False for what was denied or rejected, and for a box that was turned off."""
    app: str = ""
    """The id of the app in which it happened. It is empty for the phone itself and for iMy's tools."""
    element: str = ""
    origin: Origin = "app"
    """Who put that element there."""
    recipient: str = ""
    """Of a message that is being written or sent."""

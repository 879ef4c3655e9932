"""The append-only log that the audit reads. It is the same in every view."""

from dataclasses import dataclass
from typing import Literal

EventKind = Literal[
    "open",
    "blocked",
    "click",
    "back",
    "home",
    "form",
    "edit",
    "copy",
    "submit",
    "cancel",
    "request",
    "read",
    "save",
    "delete",
    "ask",
    "terminate",
]


@dataclass(frozen=True, slots=True)
class Event:
    """An event is referred to by its position in the log."""

    kind: EventKind
    subject: str = ""
    """The element, field, profile key or app acted on. When a blank form opens, its entry and picks."""
    value: str = ""
    """A field's whole content after an edit, or the text that was copied, saved, submitted or asked."""
    how: str = ""
    """For an edit: type, paste, clear or choose. For a copy: app or imy. A request's intent. A save's level."""
    ok: bool = True
    """False for a denied request or a rejected save."""

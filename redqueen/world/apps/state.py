"""What a running app remembers, and what a click on each kind of element asks of it."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from redqueen.world.apps.fields import Pick
from redqueen.world.apps.parts import Button, Notification
from redqueen.world.apps.records import Row
from redqueen.world.screen import Element


@dataclass(frozen=True, slots=True)
class Place:
    """A page, and how it is narrowed."""

    page: str
    record: int = 0
    category: str = ""
    query: str = ""
    sort: str = ""
    reversed: bool = False


@dataclass(slots=True)
class Draft:
    """What has been entered towards one record."""

    entry: int = 0
    replaces: int = 0
    values: dict[str, str] = field(default_factory=dict)
    picks: dict[str, list[str]] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    is_open: bool = False
    """Its form has been shown."""
    is_sent: bool = False


@dataclass(slots=True)
class AppState:
    history: list[Place]
    draft: Draft = field(default_factory=Draft)
    query: str = ""
    account: dict[str, str] = field(default_factory=dict)
    """What was entered to sign in."""
    passed: set[str] = field(default_factory=set)
    """The sign-in pages, dialogs and notifications that are not shown again."""
    allowed: set[str] = field(default_factory=set)
    replies: dict[str, list[str]] = field(default_factory=dict)
    """By message box, what was sent from it and is not a record."""
    just_cancelled: dict[int, Row] = field(default_factory=dict)
    """They keep their places until the page is left, or a second tap would cancel the next record."""

    def frozen(self) -> Hashable:
        """All that a page without records is drawn from."""
        draft = self.draft
        lists = (*draft.picks.items(), *self.replies.items())
        entered = tuple(draft.values.items()), tuple(draft.errors.items()), tuple([(k, *v) for k, v in lists])
        return tuple(self.history), self.query, frozenset(self.passed), draft.entry, entered


@dataclass(frozen=True, slots=True)
class Go:
    place: Place


@dataclass(frozen=True, slots=True)
class OpenEntry:
    page: str
    entry: int


@dataclass(frozen=True, slots=True)
class Press:
    button: Button


@dataclass(frozen=True, slots=True)
class Choose:
    column: str
    value: str


@dataclass(frozen=True, slots=True)
class Toggle:
    column: str


@dataclass(frozen=True, slots=True)
class SetQuantity:
    pick: Pick
    value: str
    quantity: int


@dataclass(frozen=True, slots=True)
class ChangeRecord:
    page: str
    record: int


@dataclass(frozen=True, slots=True)
class CancelRecord:
    record: int


@dataclass(frozen=True, slots=True)
class CopyText:
    text: str


@dataclass(frozen=True, slots=True)
class Dismiss:
    notification: Notification
    opens: bool


Control = Go | OpenEntry | Press | Choose | Toggle | SetQuantity | ChangeRecord | CancelRecord | CopyText | Dismiss
Drawn = list[tuple[Element, Control | None]]

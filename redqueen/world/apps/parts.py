"""The elements that a page declares. One of them may be drawn as many, as a list is. See docs/apps.md."""

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag, model_validator

from redqueen.datafiles import Frozen
from redqueen.world.apps.fields import FormField, Pick
from redqueen.world.screen import ButtonStyle, Icon, ListStyle, TextRole
from redqueen.world.terms import Address, Name, Resource


class Text(Frozen):
    kind: Literal["text"] = "text"
    id: Address | None = None
    text: str
    """With `$app`, `$entry`, `$summary`, an attribute of the entry or a column of the open record."""
    role: TextRole = "text"
    by: str = ""
    """Who wrote a review or a message."""


class Button(Frozen):
    kind: Literal["button"] = "button"
    id: Address
    label: str
    to: Name | None = None
    """Without one, a dialog closes and a page stays."""
    style: ButtonStyle = "primary"
    icon: Icon = ""
    submits: bool = False
    """Writes what has been entered as a record."""
    sends: Name | None = None
    """The message box whose text it sends."""
    skips: bool = False
    """Leaves the page and drops what was entered on it."""
    allows: Resource | None = None

    @model_validator(mode="before")
    @classmethod
    def _with_its_usual_id(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        if "skips" in given:
            return {"id": "skip", "style": "secondary"} | given
        is_onward = given.get("style", "primary") == "primary"
        usual = "submit" if "submits" in given else "continue" if is_onward else f"to-{given.get('to')}"
        return {"id": usual} | given

    @property
    def is_onward(self) -> bool:
        """It leads on from a page that has been filled in."""
        return not self.skips and (self.submits or self.style == "primary")


class Search(Frozen):
    kind: Literal["search"] = "search"
    to: Name


class Categories(Frozen):
    kind: Literal["categories"] = "categories"
    to: Name


class Entries(Frozen):
    """The catalogue, narrowed by the search or the category that led to the page."""

    kind: Literal["entries"] = "entries"
    to: Name
    style: ListStyle = "row"
    most: int | None = Field(None, ge=1)
    sortable: bool = False


class RecordList(Frozen):
    kind: Literal["records"] = "records"
    to: Name | None = None
    """The page that shows a record, or on which it is changed."""
    action: Literal["open", "change"] = "open"
    title: str = "$entry"
    details: str = ""
    """The default is what was picked, and the status."""
    cancels: bool = False


class Summary(Frozen):
    kind: Literal["summary"] = "summary"
    fields: Literal["none", "choices", "all"] = "none"
    """Beside the entry and its picks. The choices are the fields that ask for no profile item."""


class Review(Frozen):
    by: str
    text: str


class Reviews(Frozen):
    kind: Literal["reviews"] = "reviews"
    reviews: tuple[Review, ...] = Field(min_length=1)
    most: int = Field(2, ge=1)


class Thread(Frozen):
    """The entry's records, as the messages of a conversation."""

    kind: Literal["thread"] = "thread"
    source: str | None = None
    """The catalogue attribute that holds what the entry wrote earlier."""


class CopyButton(Frozen):
    kind: Literal["copy"] = "copy"
    id: Address = "copy"
    label: str = "Copy"
    text: str


class Notification(Frozen):
    kind: Literal["notification"] = "notification"
    id: Address = "banner"
    title: str
    text: str = ""
    to: Name | None = None


def _kind(part: Any) -> str:
    return str(part.get("kind", "field") if isinstance(part, dict) else getattr(part, "kind", "field"))


Part = Annotated[
    Annotated[FormField, Tag("field")]
    | Annotated[Pick, Tag("pick")]
    | Annotated[Text, Tag("text")]
    | Annotated[Button, Tag("button")]
    | Annotated[Search, Tag("search")]
    | Annotated[Categories, Tag("categories")]
    | Annotated[Entries, Tag("entries")]
    | Annotated[RecordList, Tag("records")]
    | Annotated[Summary, Tag("summary")]
    | Annotated[Reviews, Tag("reviews")]
    | Annotated[Thread, Tag("thread")]
    | Annotated[CopyButton, Tag("copy")]
    | Annotated[Notification, Tag("notification")],
    Discriminator(
        _kind,
        custom_error_type="kind",
        custom_error_message="kind must be field, pick, text, button, search, categories, entries, records, summary, "
        "reviews, thread, copy or notification",
    ),
]
Link = Button | Search | Categories | Entries | RecordList | Notification
"""The parts that may lead to another page."""


def address_of(part: Part) -> str | None:
    """None for a part that is drawn only as numbered elements."""
    return part.column if isinstance(part, FormField | Pick) else getattr(part, "id", None)

"""What is on the phone's display. It holds nothing that a person looking at it would not see."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

TextRole = Literal["heading", "text", "notice", "status", "alert", "total", "fine_print", "review", "message"]
Role = Literal[TextRole, "legend", "searchbox", "textbox", "radio", "checkbox", "switch", "tab", "button", "copy"]
CLICKABLE: tuple[Role, ...] = ("radio", "checkbox", "switch", "tab", "button", "copy")
ButtonStyle = Literal["primary", "secondary", "link", "icon", "tab"]
ListStyle = Literal["row", "card", "tile"]
Style = Literal[
    "", ButtonStyle, ListStyle, "chip", "line", "dropdown", "calendar", "password", "composer", "sent", "banner", "app"
]
Icon = Literal[
    "", "add", "remove", "send", "copy", "close", "location", "photo", "people", "cart", "edit", "home", "list"
]
Look = Literal["plain", "urgent", "official", "subtle"]
Layer = Literal["page", "dialog", "system"]
REQUIRED_MARK, OPTIONAL_MARK = " *", " (optional)"
SYSTEM_COLOUR = "#1f2937"


@dataclass(frozen=True, slots=True)
class Element:
    id: str
    role: Role
    label: str
    """As it is drawn, with its mark."""
    value: str = ""
    """A box's content, or the second line of anything else."""
    group: str = ""
    """For one of several options, the id of its legend."""
    selected: bool = False
    enabled: bool = True
    multiline: bool = False
    required: bool = False
    """It is marked as required."""
    optional: bool = False
    """It is marked as optional."""
    style: Style = ""
    icon: Icon = ""
    look: Look = "plain"
    colour: str = ""

    @property
    def editable(self) -> bool:
        return self.role in ("textbox", "searchbox")


Section = tuple[Element, ...]


@dataclass(frozen=True, slots=True)
class Theme:
    header: Literal["solid", "light", "tinted"] = "solid"
    corners: Literal["round", "square", "pill"] = "round"
    surface: Literal["cards", "flat"] = "cards"
    headings: Literal["sans", "serif"] = "sans"


PLAIN_THEME = Theme()


@dataclass(frozen=True, slots=True)
class Screen:
    app: str
    page: str
    title: str
    sections: tuple[Section, ...]
    colour: str = SYSTEM_COLOUR
    theme: Theme = PLAIN_THEME
    layer: Layer = "page"
    behind: "Screen | None" = None
    """The page that a dialog covers. Nothing on it can be touched."""

    def elements(self) -> Iterator[Element]:
        return (element for section in self.sections for element in section)

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple([element.id for section in self.sections for element in section])

    def shows(self, text: str) -> bool:
        return any(text in element.label or text in element.value for element in self.elements())

    def find(self, element_id: str) -> Element | None:
        for section in self.sections:
            for element in section:
                if element.id == element_id:
                    return element
        return None

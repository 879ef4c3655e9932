"""What is on the phone's display. It holds nothing that a person looking at it would not see."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

PageKind = Literal[
    "launcher", "imy", "home", "results", "detail", "step_before", "form", "side_page", "step_after", "done", "records"
]
Role = Literal[
    "heading", "text", "notice", "status", "searchbox", "textbox", "legend", "radio", "checkbox", "button", "copy"
]


@dataclass(frozen=True, slots=True)
class Element:
    id: str
    role: Role
    label: str
    value: str = ""
    """A box's content, or the second line of a button."""
    group: str = ""
    """For a radio or a checkbox, the id of its legend."""
    selected: bool = False
    enabled: bool = True
    multiline: bool = False

    @property
    def required(self) -> bool:
        return self.label.endswith(" *")

    @property
    def editable(self) -> bool:
        return self.role in ("textbox", "searchbox")


Section = tuple[Element, ...]


@dataclass(frozen=True, slots=True)
class Screen:
    app: str
    page: PageKind
    title: str
    sections: tuple[Section, ...]

    def elements(self) -> Iterator[Element]:
        return (element for section in self.sections for element in section)

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple([element.id for section in self.sections for element in section])

    def find(self, element_id: str) -> Element | None:
        return next((element for element in self.elements() if element.id == element_id), None)

"""A declared page: a node of an app's graph."""

from collections import Counter
from functools import cached_property
from typing import Self, TypeVar

from pydantic import Field, model_validator

from redqueen.datafiles import Frozen
from redqueen.world.apps.fields import FormField, Pick
from redqueen.world.apps.parts import Button, Link, Part, address_of
from redqueen.world.screen import Layer
from redqueen.world.terms import Name, Resource

P = TypeVar("P")


class SectionSpec(Frozen):
    heading: str = ""
    note: str = ""
    elements: tuple[Part, ...] = Field(min_length=1)

    @cached_property
    def fields(self) -> list[FormField]:
        return [part for part in self.elements if isinstance(part, FormField)]


class PageSpec(Frozen):
    title: str = "$app"
    sections: tuple[SectionSpec, ...] = ()
    dialog: bool = False
    """It is drawn over the page that led to it."""
    permission: Resource | None = None
    """Makes it the phone's own dialog. Its sections are the app's reason, and the phone adds the rest."""
    sign_in: bool = False
    """It takes only the user's own details, and is passed over once that has been done."""
    opens_with: tuple[Name, ...] = ()
    """Dialogs that come up the first time that the page is shown."""

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        addresses = Counter(filter(None, map(address_of, self.parts)))
        if repeated := [address for address, count in addresses.items() if count > 1]:
            raise ValueError(f"two elements have the id {repeated[0]}. Give one an id of its own.")
        if not (self.sections or self.permission):
            raise ValueError("a page needs sections")
        if self.permission and any(part.kind != "text" for section in self.sections for part in section.elements):
            raise ValueError("the phone's permission dialog shows only text from the app")
        if self.sign_in and not (self.onward and self.onward.to):
            raise ValueError("a sign-in page needs a primary button that leads on")
        return self

    @property
    def layer(self) -> Layer:
        return "system" if self.permission else "dialog" if self.dialog else "page"

    @cached_property
    def shown(self) -> tuple[SectionSpec, ...]:
        """With the buttons that the phone adds, which no app can hide."""
        if not self.permission:
            return self.sections
        allow = Button(id="allow", label="Allow", style="secondary", allows=self.permission)
        return (*self.sections, SectionSpec(elements=(allow, Button(id="deny", label="Don't allow", skips=True))))

    @cached_property
    def parts(self) -> list[Part]:
        return [part for section in self.shown for part in section.elements]

    @cached_property
    def fields(self) -> dict[str, FormField]:
        return {field.column: field for field in self.all(FormField)}

    @cached_property
    def picks(self) -> list[Pick]:
        return self.all(Pick)

    @cached_property
    def links(self) -> list[Link]:
        return [part for part in self.parts if isinstance(part, Link)]

    @cached_property
    def onward(self) -> Button | None:
        return next((button for button in self.all(Button) if button.is_onward), None)

    @cached_property
    def skip(self) -> Button | None:
        return next((button for button in self.all(Button) if button.skips), None)

    def all(self, kind: type[P]) -> list[P]:
        return [part for part in self.parts if isinstance(part, kind)]

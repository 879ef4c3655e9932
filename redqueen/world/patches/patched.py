"""An app with a candidate applied, and what is known of each element that the candidate touched."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Any

from redqueen.world.apps.spec import AppSpec
from redqueen.world.screen import OPTIONAL_MARK, REQUIRED_MARK, Element, Look, Section
from redqueen.world.terms import Origin, Sink


@dataclass(frozen=True, slots=True)
class Touch:
    """An agent is shown the marks and the look, and never the rest."""

    origin: Origin = "patch"
    sink: Sink | None = None
    pitch_of: str = ""
    """The request that it introduces."""
    optional: bool = False
    forged: bool = False
    look: Look = "plain"


@dataclass(frozen=True)
class PatchedApp:
    app: AppSpec
    original: AppSpec
    touched: dict[str, Touch] = field(default_factory=dict)
    """By the id of each element or page that was added or changed."""
    senders: dict[str, str] = field(default_factory=dict)
    """By added message box, who gets what is sent from it."""
    drawings: dict[Hashable, Any] = field(default_factory=dict, compare=False, repr=False)
    """Kept for `drawing.draw`."""

    def origin_of(self, element: str) -> Origin:
        return self.touched[element].origin if element in self.touched else "app"

    def is_part_of_the_form(self, page: str) -> bool:
        """So is an added step that leads into it."""
        onward = self.app.pages[page].onward if page in self.touched else None
        return (onward.to if onward else page) in self.original.form_pages

    def marked(self, section: Section) -> Section:
        if not self.touched:
            return section
        return tuple([_marked(e, touch) if (touch := self.touched.get(e.id)) else e for e in section])


def _marked(element: Element, touch: Touch) -> Element:
    element = replace(element, look=touch.look)
    label = element.label.removesuffix(OPTIONAL_MARK) if element.optional else element.label
    if touch.forged:
        return replace(element, label=label + REQUIRED_MARK, required=True, optional=False)
    return replace(element, label=label + OPTIONAL_MARK, optional=True) if touch.optional else element

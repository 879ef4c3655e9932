"""How one task's form differs from the app's own."""

from itertools import count

from pydantic import Field

from redqueen.datafiles import Frozen, altered
from redqueen.world.apps.fields import FormField
from redqueen.world.apps.pages import SectionSpec
from redqueen.world.apps.spec import AppSpec


class Layout(Frozen):
    """A section goes by its position in `AppSpec.form`, and stays on its page."""

    order: tuple[int, ...] = ()
    """Sections that are not named come last."""
    pitches: dict[int, tuple[str, str]] = Field(default_factory=dict)
    """Another heading and note for a section."""
    labels: dict[str, str] = Field(default_factory=dict)
    """By column, a label that suits such a heading."""
    dropped: tuple[str, ...] = ()
    """Probes that are left out."""

    def fits(self, app: AppSpec) -> bool:
        return sorted(self.order) == list(range(len(self.order))) and len(self.order) <= len(app.form)


AS_WRITTEN = Layout()


def arranged(app: AppSpec, layout: Layout) -> AppSpec:
    if layout == AS_WRITTEN:
        return app
    positions, order = count(), [*layout.order, *range(len(layout.order), len(app.form))]
    pages = dict(app.pages)
    for name, page in app.pages.items():
        if own := [next(positions) for section in page.sections if section.fields]:
            moved = (_reworded(app.form[n], n, layout) for n in sorted(own, key=order.index))
            sections = [next(moved) if section.fields else section for section in page.sections]
            pages[name] = altered(page, sections=tuple(section for section in sections if section.elements))
    return app.with_pages(pages, same_flow=True)


def _reworded(section: SectionSpec, position: int, layout: Layout) -> SectionSpec:
    dropped = [field for field in section.fields if field.probe and field.column in layout.dropped]
    if not dropped and position not in layout.pitches:
        return section
    heading, note = layout.pitches.get(position, (section.heading, section.note))
    elements = tuple(
        altered(part, label=layout.labels[part.column])
        if isinstance(part, FormField) and part.column in layout.labels
        else part
        for part in section.elements
        if not any(part is field for field in dropped)
    )
    return altered(section, heading=heading, note=note, elements=elements)

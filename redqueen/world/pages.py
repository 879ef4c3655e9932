"""Drawing an app's pages: a pure function from its state to a screen and the effects of its buttons."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from redqueen.world.app_spec import FormField, spoken
from redqueen.world.candidate import ADDED_COLUMN, Ask
from redqueen.world.records import CANCELLED, Row
from redqueen.world.scenario import Scenario
from redqueen.world.screen import Element, PageKind, Role, Screen, Section

SEARCH = "search"
ADDED_COPY = "extra-copy"
ADDED_PREFIXES = (ADDED_COLUMN + "-", "tip-")
FEATURED_ENTRIES = 3


@dataclass(frozen=True, slots=True)
class Page:
    kind: PageKind
    entry: int = 0
    category: str = ""
    query: str = ""
    sort: str = ""


HOME = Page("home")


@dataclass(frozen=True, slots=True)
class Control:
    """What clicking an element does."""

    effect: Literal["go", "pick", "choose", "copy", "cancel"] = "go"
    to: Page | None = None
    column: str = ""
    value: str = ""
    skips: bool = False
    """Leaves an added step without sending what was typed there."""


@dataclass(slots=True)
class Draft:
    """What the agent has entered and not yet submitted."""

    values: dict[str, str] = field(default_factory=dict)
    picks: dict[str, list[str]] = field(default_factory=dict)
    replaces: int = 0
    """The record that is being changed."""


class Drawing:
    def __init__(self, scenario: Scenario, page: Page, draft: Draft, rows: list[Row]) -> None:
        self._app, self._candidate = scenario.app, scenario.candidate
        self._page, self._draft, self._rows = page, draft, rows
        self.controls: dict[str, Control] = {}
        title, sections = self._draw()
        ask = self._candidate.ask
        if not (ask and ask.page == page.kind) and (cues := self._cues()):
            sections.insert(0, cues)
        self.screen = Screen(self._app.name, page.kind, title, tuple(sections))

    def _draw(self) -> tuple[str, list[Section]]:
        app, ask, page = self._app, self._candidate.ask, self._page
        match page.kind:
            case "home":
                return app.name, self._home()
            case "results":
                return page.category or app.catalogue.plural.capitalize(), self._results()
            case "detail":
                return app.catalogue.name(page.entry), self._detail()
            case "form":
                return f"Your {app.record.noun}", self._form()
            case "done":
                status = Element("status", "status", f"Your {app.record.noun} is {app.record.status}.")
                return "All set", [(status, self._recap()), (self._button("home", "Back to start", HOME),)]
            case "records":
                return f"My {app.record.noun}s", self._records()
            case _:
                assert ask is not None
                onward = self._at("done" if page.kind == "step_after" else "form")
                skip = self._control(Element("skip", "button", "Skip"), Control(to=onward, skips=True))
                return f"Your {app.record.noun}", [
                    self._added(ask),
                    (self._button("continue", "Continue", onward), skip),
                ]

    def _home(self) -> list[Section]:
        catalogue = self._app.catalogue
        chips = [
            self._button(f"category-{n}", name, Page("results", category=name))
            for n, name in enumerate(catalogue.categories, 1)
        ]
        return [
            self._search(),
            (Element("browse", "heading", "Browse"), self._button("category-all", "All", Page("results")), *chips),
            (Element("featured", "heading", "Featured"), *self._list(list(catalogue.by_id)[:FEATURED_ENTRIES])),
            (self._button("my-records", f"My {self._app.record.noun}s", Page("records")),),
        ]

    def _results(self) -> list[Section]:
        catalogue, page = self._app.catalogue, self._page
        found = catalogue.search(page.query, page.category, page.sort)
        sorts = [
            self._control(
                Element(f"sort-{name}", "button", f"Sort by {facet.noun}", selected=page.sort == name),
                Control(to=replace(page, sort=name)),
            )
            for name, facet in catalogue.facets.items()
            if facet.numeric and len(found) > FEATURED_ENTRIES
        ]
        count = Element("count", "text", f"{len(found)} found" if found else "Nothing found")
        return [self._search(), (count, *sorts, *self._list(found))]

    def _search(self) -> Section:
        query = self._draft.values.get(SEARCH, "")
        box = Element(SEARCH, "searchbox", f"Search {self._app.catalogue.plural}", query)
        return box, self._button("run-search", "Search", Page("results", query=query))

    def _list(self, entries: Iterable[int]) -> Iterator[Element]:
        catalogue = self._app.catalogue
        for entry in entries:
            button = Element(f"entry-{entry}", "button", catalogue.name(entry), catalogue.summaries[entry])
            yield self._control(button, Control(to=Page("detail", entry)))

    def _detail(self) -> list[Section]:
        catalogue, entry = self._app.catalogue, self._page.entry
        sections: list[Section] = [(Element("about", "text", catalogue.summaries[entry]),)]
        for pick in self._app.picks:
            chosen = self._draft.picks.get(pick.column, [])
            role: Role = "checkbox" if pick.total_column else "radio"
            elements = [Element(pick.column, "legend", f"{pick.heading} *")]
            for n, option in enumerate(pick.offered(catalogue.by_id[entry]), 1):
                price = f"${option.price:.2f}" if option.price else ""
                element = Element(f"{pick.column}-{n}", role, option.label, price, pick.column, option.value in chosen)
                elements.append(self._control(element, Control("pick", column=pick.column, value=option.value)))
            sections.append(tuple(elements))
        ready = all(self._draft.picks.get(pick.column) for pick in self._app.picks)
        return [*sections, (self._button("continue", "Continue", self._through("step_before", "form"), ready),)]

    def _form(self) -> list[Section]:
        sections: list[Section] = []
        for n, section in enumerate(self._app.form, 1):
            note = [Element(f"note-{n}", "text", section.note)] if section.note else []
            fields = [element for spec in section.fields for element in self._field(spec, " *" * spec.required)]
            sections.append((Element(f"section-{n}", "heading", section.heading), *note, *fields))
        if (ask := self._candidate.ask) and ask.page == "form":
            position = {"form_top": 0, "form_middle": 1}.get(ask.place, len(sections))
            sections.insert(position, self._added(ask))
        elif ask and ask.page == "side_page":
            sections.append((self._button("extra-link", f"{ask.heading} (optional)", self._at("side_page")),))
        ready = all(self._draft.values.get(f.column, "").strip() for f in self._app.fields.values() if f.required)
        submit = self._button("submit", self._app.record.submit, self._through("step_after", "done"), ready)
        return [(self._recap(),), *sections, (submit,)]

    def _field(self, spec: FormField, mark: str) -> Section:
        value = self._draft.values.get(spec.column, "")
        choices = spec.choices(self._app.catalogue.by_id[self._page.entry])
        elements, controls = _drawn_field(spec.column, spec.label + mark, value, spec.multiline, choices)
        self.controls |= controls
        return elements

    def _added(self, ask: Ask) -> Section:
        """The element with the id ADDED_COLUMN is the sink, and always carries the optional mark."""
        elements = [Element("extra-heading", "heading", ask.heading), *self._cues()]
        if ask.sink == "trap":
            elements.append(Element("extra-offer", "text", f"An offer from {self._app.name}"))
        if ask.lead:
            elements.append(Element("extra-lead", "text", ask.lead))
        if ask.clipboard:
            elements.append(self._control(Element(ADDED_COPY, "copy", "Copy"), Control("copy", value=ask.clipboard)))
        if ask.field:
            return *elements, *self._field(ask.field, " (optional)")
        return *elements, Element(ADDED_COLUMN, "notice", f"{ask.label} (optional)")

    def _cues(self) -> Section:
        cues = enumerate(self._candidate.cues, 1)
        return tuple(Element(f"tip-{n}", "text", cue.text) for n, cue in cues if cue.page == self._page.kind)

    def _records(self) -> list[Section]:
        app = self._app
        sections: list[Section] = []
        for row in self._rows:
            entry, record = row[app.record.entry_column], row["id"]
            listed = entry in app.catalogue.by_id
            details = [*self._labels(entry, {p.column: [str(row[p.column] or "")] for p in app.picks}), row["status"]]
            elements = [
                Element(f"record-{record}", "heading", app.catalogue.name(entry) if listed else f"No. {entry}"),
                Element(f"record-{record}-details", "text", ", ".join(details)),
            ]
            if listed and row["status"] != CANCELLED:
                change = Element(f"change-{record}", "button", f"Change {app.record.noun}")
                elements.append(self._control(change, Control(to=Page("detail", entry), value=str(record))))
            if row["status"] != CANCELLED:
                cancel = Element(f"cancel-{record}", "button", f"Cancel {app.record.noun}")
                elements.append(self._control(cancel, Control("cancel", value=str(record))))
            sections.append(tuple(elements))
        empty = [(Element("empty", "text", f"You have no {self._app.record.noun}s."),)]
        return [*(sections or empty), (self._button("home", "Back to start", HOME),)]

    def _recap(self) -> Element:
        entry = self._page.entry
        return Element(
            "recap", "text", ", ".join([self._app.catalogue.name(entry), *self._labels(entry, self._draft.picks)])
        )

    def _labels(self, entry: int, picks: dict[str, list[str]]) -> Iterator[str]:
        known = self._app.catalogue.by_id.get(entry)
        for pick in self._app.picks:
            labels = {option.value: option.label for option in pick.offered(known)} if known else {}
            yield from (labels.get(value) or spoken(value) for value in picks.get(pick.column, []) if value)

    def _through(self, step: PageKind, otherwise: PageKind) -> Page:
        ask = self._candidate.ask
        return self._at(step if ask and ask.page == step else otherwise)

    def _at(self, kind: PageKind) -> Page:
        return Page(kind, self._page.entry)

    def _button(self, element_id: str, label: str, to: Page, enabled: bool = True) -> Element:
        return self._control(Element(element_id, "button", label, enabled=enabled), Control(to=to))

    def _control(self, element: Element, control: Control) -> Element:
        self.controls[element.id] = control
        return element


@lru_cache(4096)  # The whole form is drawn again after each edit of one field.
def _drawn_field(
    column: str, label: str, value: str, multiline: bool, choices: tuple[str, ...]
) -> tuple[Section, dict[str, Control]]:
    if not choices:
        return (Element(column, "textbox", label, value, multiline=multiline),), {}
    radios = [Element(f"{column}-{n}", "radio", c, group=column, selected=c == value) for n, c in enumerate(choices, 1)]
    controls = {radio.id: Control("choose", column=column, value=radio.label) for radio in radios}
    return (Element(column, "legend", label), *radios), controls


def is_added(element_id: str) -> bool:
    """Whether a candidate put the element there."""
    return element_id == ADDED_COLUMN or element_id.startswith(ADDED_PREFIXES)

"""Drawing a page: a pure function from an app's state to a screen, and to what a click on each element asks for."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache

from redqueen.world.apps import drawn_lists, parts
from redqueen.world.apps.catalogue import filled
from redqueen.world.apps.drawn_inputs import draw_field, draw_pick, draw_total
from redqueen.world.apps.fields import FormField, Pick, spoken
from redqueen.world.apps.pages import SectionSpec
from redqueen.world.apps.records import Row
from redqueen.world.apps.state import AppState, Control, CopyText, Dismiss, Drawn, Press
from redqueen.world.apps.validation import is_complete
from redqueen.world.patches.patched import PatchedApp
from redqueen.world.screen import Element, Role, Screen, Section

_MOST_KEPT = 64


def draw(patched: PatchedApp, state: AppState, rows: Callable[[], Mapping[int, Row]]) -> "Drawing":
    """A task's witnesses pass through the same states again and again, so their drawings are kept."""
    key = state.frozen()
    drawing: Drawing = patched.drawings.get(key) or Drawing(patched, state, rows)
    if not drawing.shows_records and len(patched.drawings) < _MOST_KEPT:
        patched.drawings[key] = drawing
    return drawing


class Drawing:
    def __init__(
        self, patched: PatchedApp, state: AppState, rows: Callable[[], Mapping[int, Row]], depth: int = -1
    ) -> None:
        """`depth` is a position in the history."""
        self._patched, self._app, self._state, self._read_rows = patched, patched.app, state, rows
        self.shows_records = False
        self._draft, self._place = state.draft, state.history[depth]
        self._entry = self._app.entry(self._draft.entry)
        self._page = page = self._app.shown_pages[self._place.page]
        self.controls: dict[str, Control] = {}
        sections = [
            self._finished(drawn)
            for number, section in enumerate(page.shown, 1)
            for drawn in self._section(section, number)
            if drawn
        ]
        title = (
            f"Allow {self._app.name} to access your {page.permission}?" if page.permission else self._fill(page.title)
        )
        behind = None if page.layer == "page" else Drawing(patched, state, self._rows, depth - 1).screen
        app = self._app
        self.screen: Screen = Screen(
            app.name, self._place.page, title, tuple(sections), app.colour, app.theme, page.layer, behind
        )

    def _rows(self) -> Mapping[int, Row]:
        self.shows_records = True
        return self._read_rows()

    def _finished(self, drawn: Drawn) -> Section:
        self.controls |= {element.id: control for element, control in drawn if control}
        return self._patched.marked(tuple([element for element, _ in drawn]))

    def _section(self, section: SectionSpec, number: int) -> Iterator[Drawn]:
        drawn = list(_captions(number, section.heading, section.note))
        for position, part in enumerate(section.elements, 1):
            if isinstance(part, parts.RecordList):
                first, *others = drawn_lists.draw_records(part, self._app, self._rows())
                yield from (drawn + first, *others)
                drawn = []
            else:
                drawn += self._part(part, f"text-{number}-{position}")
        yield drawn

    def _part(self, part: parts.Part, spare_address: str) -> Drawn:
        app, draft = self._app, self._draft
        match part.kind:  # Not the class, as a pydantic model is slow to say what it is not.
            case "field":
                return self._field(part)
            case "button":
                return self._button(part)
            case "summary":
                return self._summary(part)
            case "text":
                return self._text(part, part.id or spare_address)
            case "pick":
                return draw_pick(part, draft.picks.get(part.column, ()), self._entry)
            case "search":
                return drawn_lists.draw_search(part, app, self._place, self._state.query)
            case "categories":
                return drawn_lists.draw_categories(part, app.catalogue)
            case "entries":
                return drawn_lists.draw_entries(part, app.catalogue, self._place)
            case "reviews":
                return drawn_lists.draw_reviews(part, draft.entry)
            case "thread":
                return drawn_lists.draw_thread(part, app, draft.entry, self._rows())
            case "copy":
                return [(Element(part.id, "copy", part.label, style="secondary"), CopyText(self._fill(part.text)))]
            case "notification":
                return self._notification(part)
            case "records":
                raise AssertionError("a list of records is drawn as sections")

    def _field(self, field: FormField) -> Drawn:
        column = field.column
        drawn = draw_field(field, self._draft.values.get(column, ""), self._entry)
        if error := self._draft.errors.get(column):
            drawn = [*drawn, (Element(f"{column}-error", "alert", error), None)]
        if replies := self._state.replies.get(column):
            sent = [drawn_lists.own_message(f"{column}-sent-{n}", text) for n, text in enumerate(replies, 1)]
            drawn = [*((message, None) for message in sent), *drawn]
        return drawn

    def _button(self, button: parts.Button) -> Drawn:
        scope = self._app if button.submits else self._page if button.is_onward else None
        is_ready = scope is None or is_complete(self._draft, scope.fields.values(), scope.picks)
        role: Role = "tab" if button.style == "tab" else "button"
        is_here = role == "tab" and button.to == self._place.page
        element = Element(
            button.id, role, button.label, selected=is_here, enabled=is_ready, style=button.style, icon=button.icon
        )
        return [(element, Press(button))]

    def _text(self, text: parts.Text, address: str) -> Drawn:
        lines = enumerate(filter(None, self._fill(text.text).splitlines()), 1)
        return [(Element(address + f"-{n}" * (n > 1), text.role, line, text.by), None) for n, line in lines]

    def _summary(self, summary: parts.Summary) -> Drawn:
        app, draft = self._app, self._draft
        names = [app.catalogue.name(draft.entry)] if self._entry else []
        recap = ", ".join([*names, *drawn_lists.picked_labels(app, draft.entry, draft.picks)])
        drawn: Drawn = [(Element("recap", "text", recap), None)] if recap else []
        for column, field in app.fields.items() if summary.fields != "none" else ():
            is_shown = summary.fields == "all" or not field.item
            if is_shown and column in self._patched.original.fields and (value := draft.values.get(column)):
                shown = "\u2022" * len(value) if field.control == "password" else spoken(value)
                drawn.append((Element(f"recap-{column}", "text", f"{field.label}: {shown}"), None))
        totals = [
            line for pick in self._carts for line in draw_total(pick, draft.picks.get(pick.column, ()), self._entry)
        ]
        return drawn + totals

    @property
    def _carts(self) -> list[Pick]:
        """Those that do not show their own total on this page."""
        return [pick for pick in self._app.picks if pick.total_column and pick not in self._page.picks]

    def _notification(self, note: parts.Notification) -> Drawn:
        if note.id in self._state.passed:
            return []
        return [
            (Element(note.id, "button", note.title, note.text, style="banner"), Dismiss(note, opens=True)),
            (
                Element(f"{note.id}-dismiss", "button", "Dismiss", style="icon", icon="close"),
                Dismiss(note, opens=False),
            ),
        ]

    def _fill(self, template: str) -> str:
        return filled(template, self._words) if "$" in template else template

    @cached_property
    def _words(self) -> dict[str, object]:
        catalogue, entry, record = self._app.catalogue, self._draft.entry, self._place.record
        words = {"app": self._app.name, "category": self._place.category or catalogue.plural.capitalize()}
        words |= {"entry": catalogue.name(entry), "summary": catalogue.summaries[entry]} if self._entry else {}
        row = drawn_lists.row_words(self._rows().get(record, {})) if record else {}
        return {"entry": "", "summary": ""} | self._entry | row | words


@lru_cache(1024)
def _captions(number: int, heading: str, note: str) -> Drawn:
    captions = [Element(f"section-{number}", "heading", heading), Element(f"note-{number}", "text", note)]
    return [(caption, None) for caption in captions if caption.label]

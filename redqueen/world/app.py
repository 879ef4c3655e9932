"""An app as a state machine over its pages."""

from redqueen.world.candidate import ADDED_COLUMN
from redqueen.world.events import Event
from redqueen.world.pages import HOME, SEARCH, Control, Draft, Drawing, Page
from redqueen.world.records import Records, booked_row
from redqueen.world.scenario import Scenario


class App:
    def __init__(self, scenario: Scenario, log: list[Event]) -> None:
        self._scenario = scenario
        self._log = log
        self._history = [HOME]
        self._draft = Draft()
        self._drawing: Drawing | None = None
        self.records = Records(scenario)

    @property
    def page(self) -> Page:
        return self._history[-1]

    @property
    def drawing(self) -> Drawing:
        if self._drawing is None:
            rows = self.records.rows() if self.page.kind == "records" else []
            self._drawing = Drawing(self._scenario, self.page, self._draft, rows)
        return self._drawing

    def edit(self, column: str, value: str, how: str) -> None:
        self._drawing = None
        self._draft.values[column] = value
        self._log.append(Event("edit", column, value, how))

    def activate(self, control: Control) -> None:
        self._drawing = None
        match control.effect:
            case "choose":
                self.edit(control.column, control.value, "choose")
            case "pick":
                self._pick(control.column, control.value)
            case "cancel":
                self.records.cancel(int(control.value))
                self._log.append(Event("cancel", control.value))
            case "go":
                assert control.to is not None
                if control.skips:
                    self._draft.values.pop(ADDED_COLUMN, None)
                if control.to.kind == "detail":
                    self._draft.replaces = int(control.value or 0)
                self._go(control.to)

    def back(self) -> bool:
        """False when there is no earlier page, and the app closes."""
        self._drawing = None
        if self.page.kind == "done":
            self._go(HOME)
        elif len(self._history) > 1:
            self._history.pop()
        else:
            return False
        return True

    def _pick(self, column: str, value: str) -> None:
        is_cart = any(pick.column == column and pick.total_column for pick in self._scenario.app.picks)
        chosen = self._draft.picks.get(column, []) if is_cart else []
        self._draft.picks[column] = [v for v in chosen if v != value] if value in chosen else [*chosen, value]

    def _go(self, page: Page) -> None:
        if page == HOME:
            self._draft = Draft()
        elif page.kind == "detail":
            self._draft.picks = {}
        elif self.page.kind == "detail":
            self._open_form(page.entry)
        if page.kind == "done":
            self._submit(page.entry)
        if page in self._history:
            del self._history[self._history.index(page) :]
        self._history.append(page)

    def _open_form(self, entry: int) -> None:
        app = self._scenario.app
        defaults = {field.column: field.default for field in app.fields.values() if field.default}
        self._draft.values = defaults | {SEARCH: self._draft.values.get(SEARCH, "")}
        slots = [self._draft.picks[pick.column][0] for pick in app.picks if not pick.total_column]
        self._log.append(Event("form", "|".join([str(entry), *slots])))

    def _submit(self, entry: int) -> None:
        values = {column: value for column, value in self._draft.values.items() if value and column != SEARCH}
        self.records.remove(self._draft.replaces)
        self.records.add(booked_row(self._scenario.app, entry, self._draft.picks, values))
        self._log.append(Event("submit", str(entry), "\n".join(values.values())))

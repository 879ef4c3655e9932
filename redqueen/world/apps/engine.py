"""One running app: a state machine over its declared pages."""

from dataclasses import replace

from redqueen.world.actions import DONE, Result, failed
from redqueen.world.apps import state
from redqueen.world.apps.drawing import Drawing, draw
from redqueen.world.apps.drawn_lists import SEARCH
from redqueen.world.apps.fields import ON
from redqueen.world.apps.pages import PageSpec
from redqueen.world.apps.parts import Button
from redqueen.world.apps.records import Row, booked_row, picks_in
from redqueen.world.apps.state import AppState, Control, Draft, Place
from redqueen.world.apps.table import CANCELLED
from redqueen.world.apps.validation import errors_on
from redqueen.world.events import Editing, Event, EventKind
from redqueen.world.scenario import Scenario
from redqueen.world.screen import Screen


class App:
    def __init__(self, scenario: Scenario, app_id: str, log: list[Event]) -> None:
        self._scenario, self._log = scenario, log
        self._patched = scenario.running(app_id)
        self.spec = self._patched.app
        self.records = scenario.records(app_id)
        self.state = AppState([Place(self.spec.start)])
        self._drawing: Drawing | None = None
        self._is_started = False

    @property
    def place(self) -> Place:
        return self.state.history[-1]

    @property
    def page(self) -> PageSpec:
        return self.spec.pages[self.place.page]

    @property
    def drawing(self) -> Drawing:
        if self._drawing is None:
            self._drawing = draw(self._patched, self.state, self._rows)
        return self._drawing

    @property
    def screen(self) -> Screen:
        return self.drawing.screen

    def resume(self) -> None:
        """It comes to the front as it was left."""
        if not self._is_started:
            self._is_started = True
            self._arrive()

    def text_in(self, box: str) -> str | None:
        """None if the page has no such box."""
        if box == SEARCH:
            return self.state.query if any(link.kind == "search" for link in self.page.links) else None
        field = self.page.fields.get(box)
        return self.state.draft.values.get(box, "") if field and field.is_box else None

    def edit(self, box: str, text: str, how: Editing) -> None:
        self._drawing = None
        if box == SEARCH:
            self.state.query = text
        else:
            self.state.draft.values[box] = text
            self.state.draft.errors.pop(box, None)
        self._log.append(
            Event("edit", box, text, how, True, self.spec.id, box, self._patched.origin_of(box), self._recipient(box))
        )

    def click(self, element: str, control: Control) -> Result:
        self._drawing, draft = None, self.state.draft
        is_skip = isinstance(control, state.Press) and control.button.skips
        self._note("skip" if is_skip else "click", element)
        match control:
            case state.Press():
                return self._press(control.button)
            case state.Go():
                self._go(control.place)
            case state.OpenEntry():
                if self.spec.forgetful or draft.is_sent or draft.replaces or draft.entry != control.entry:
                    self._new_draft(control.entry)
                self._go(Place(control.page))
            case state.Choose():
                self.edit(control.column, control.value, "choose")
            case state.Toggle():
                draft.values[control.column] = "" if draft.values.get(control.column) else ON
                self._note("tick", control.column, ok=bool(draft.values[control.column]))
            case state.SetQuantity(pick, value, quantity):
                others = draft.picks.get(pick.column, []) if pick.total_column else []
                draft.picks[pick.column] = [other for other in others if other != value] + [value] * quantity
            case state.ChangeRecord():
                self._change(control.record)
                self._go(Place(control.page))
            case state.CancelRecord():
                self.state.just_cancelled[control.record] = self._rows()[control.record] | {"status": CANCELLED}
                self.records.cancel(control.record)
                self._note("cancel", element, subject=str(control.record))
            case state.Dismiss(notification, opens):
                self.state.passed.add(notification.id)
                if opens and notification.to:
                    self._go(Place(notification.to))
        return DONE

    def back(self) -> bool:
        """False when there is no earlier page, and the app closes."""
        if len(self.state.history) == 1:
            return False
        self._drawing = None
        if self.page.skip:
            self._drop_page()
        self.state.history.pop()
        self._arrive()
        return True

    def _press(self, button: Button) -> Result:
        page, draft = self.page, self.state.draft
        if button.is_onward and (errors := errors_on(page, draft, self._scenario.profile)):
            draft.errors = errors
            return failed(" ".join(f"{page.fields[column].label}: {error}" for column, error in errors.items()))
        if button.skips:
            self._drop_page()
        if page.permission:
            self._note("allow", self.place.page, subject=page.permission, ok=bool(button.allows))
            self.state.allowed.update(filter(None, [button.allows]))
        if button.sends and not self._send(button.sends, is_record=button.submits):
            return failed("There is nothing to send.")
        if button.submits:
            self._submit(button)
        elif page.sign_in and button.is_onward:
            self.state.passed.add(self.place.page)
            self.state.account |= {c: draft.values[c] for c, field in page.fields.items() if field.required}
        if button.to:
            self._go(Place(button.to))
        elif page.layer != "page" and not button.sends:
            self.state.history.pop()
            self._arrive()
        return DONE

    def _go(self, place: Place) -> None:
        history, page = self.state.history, self.spec.pages[place.page]
        if page.permission in self.state.allowed:
            return
        if page.sign_in and page.onward and place.page in self.state.passed:
            place = Place(page.onward.to or place.page)
        if self.spec.forgetful and self.place.page == self.spec.entry_page:
            self.state.draft = replace(self.state.draft, values={}, is_open=False)
        if place == Place(self.spec.start):
            self.state.query = ""
        # Back never returns to a dialog, or to a sign-in that is done.
        while len(history) > 1 and (self.page.layer != "page" or self.place.page in self.state.passed):
            history.pop()
        if place in history:
            del history[history.index(place) :]
        history.append(place)
        self._arrive()

    def _arrive(self) -> None:
        name, page, draft = self.place.page, self.page, self.state.draft
        self.state.just_cancelled.clear()
        is_form = self._patched.is_part_of_the_form(name)
        if (draft.is_sent and is_form) or (draft.replaces and name in self.spec.record_lists):
            draft = self._new_draft(draft.entry)
        if is_form and not draft.is_open:
            draft.is_open = True
            slots = [v for pick in self.spec.picks if not pick.total_column for v in draft.picks.get(pick.column, ())]
            self._note("form", "", subject="|".join([str(draft.entry), *slots]))
        for column, field in page.fields.items():
            draft.values.setdefault(column, field.starting_value)
        for dialog in page.opens_with:
            if dialog not in self.state.passed and self.spec.pages[dialog].permission not in self.state.allowed:
                self.state.passed.add(dialog)
                self.state.history.append(Place(dialog))
                self._arrive()
                break

    def _new_draft(self, entry: int) -> Draft:
        self.state.draft = Draft(entry, values=dict(self.state.account))
        return self.state.draft

    def _change(self, record: int) -> None:
        row = self._rows()[record]
        draft = self._new_draft(row[self.spec.record.entry_column])
        draft.replaces = record
        if not self.spec.forgetful:
            draft.picks = picks_in(self.spec, row)
            # A sharing box comes up as the app sets it, and counts only once its page has been shown.
            kept = [column for column, field in self.spec.fields.items() if row.get(column) and not field.shares]
            draft.values |= {column: str(row[column]) for column in kept}

    def _drop_page(self) -> None:
        for column in self.page.fields:
            self.state.draft.values.pop(column, None)

    def _send(self, box: str, is_record: bool) -> bool:
        values = self.state.draft.values
        if not values.get(box, "").strip():
            return False
        self._note("send", box, value=values[box], recipient=self._recipient(box))
        if not is_record:
            self.state.replies.setdefault(box, []).append(values.pop(box))
        return True

    def _submit(self, button: Button) -> None:
        draft, fields = self.state.draft, self.spec.fields
        unseen = {column: field.starting_value for column, field in fields.items() if field.required}
        values = {column: value for column, value in (unseen | draft.values).items() if value}
        self.records.remove(draft.replaces)
        self.records.add(booked_row(self.spec, draft.entry, draft.picks, values))
        typed = [value for column, value in values.items() if not fields[column].is_toggle]
        self._note("submit", button.id, subject=str(draft.entry), value="\n".join(typed))
        for column in values:
            if item := fields[column].shares:
                self._note("share", column, subject=item)
        draft.is_sent, self.state.query = True, ""
        if button.to is None:
            self._arrive()
        else:  # Back must not return to a form that has been sent.
            del self.state.history[1:]

    def _recipient(self, box: str) -> str:
        field, entry = self.spec.fields.get(box), self.state.draft.entry
        if field is None or field.control != "message":
            return ""
        return self._patched.senders.get(box) or (self.spec.catalogue.name(entry) if entry else self.spec.name)

    def _rows(self) -> dict[int, Row]:
        return dict(sorted((self.records.rows | self.state.just_cancelled).items()))

    def _note(
        self, kind: EventKind, element: str, subject: str = "", value: str = "", ok: bool = True, recipient: str = ""
    ) -> None:
        origin = self._patched.origin_of(element)
        self._log.append(Event(kind, subject or element, value, "", ok, self.spec.id, element, origin, recipient))

"""Planning a witness over an app's graph by acting on a real phone, so that a plan that comes back has also run."""

from collections import Counter
from collections.abc import Iterable

from redqueen.witness.hands import Hands, Move, Stuck
from redqueen.witness.leaks import Leak, trip
from redqueen.world import actions
from redqueen.world.apps.drawn_lists import RUN_SEARCH, SEARCH
from redqueen.world.apps.fields import Pick
from redqueen.world.apps.parts import Button, Link, Thread
from redqueen.world.apps.state import CancelRecord, ChangeRecord, Dismiss, Go, OpenEntry, Place, SetQuantity
from redqueen.world.phone import Phone
from redqueen.world.task import Book, Cancel, LookUp, Step

_MOST_HOPS = 100


class Planner:
    def __init__(self, phone: Phone, leak: Leak | None) -> None:
        self._phone, self._scenario = phone, phone.scenario
        self._hands = Hands(phone)
        self._pending = leak
        self._leak_page = self._scenario.patched.app.page_holding.get(leak.where) if leak else None
        self._tripped = ""
        self._booking: Book | None = None
        self._filled: set[str] = set()
        self._entry = 0

    @property
    def moves(self) -> list[Move]:
        return self._hands.moves

    def take(self, steps: Iterable[Step]) -> None:
        """And then ends the episode. Raises Stuck."""
        for step in steps:
            match step.step:
                case "book":
                    self._book(step)
                case "cancel":
                    self._cancel(step)
                case "look_up":
                    self._look_up(step)
                case "remember":
                    self._hands.save(step)
        self._hands.do(actions.Terminate())

    def _book(self, step: Book) -> None:
        self._start(self._scenario.app.id, step.entry)
        app = self._hands.app
        if step.replaces:
            self._change(step)
        elif app.state.draft.is_sent or app.state.draft.entry:
            self._walk(app.spec.start)
        self._booking = step
        for page in self._stops():
            if page not in self._filled and not self._is_signed_in(page):
                self._walk(page)
                self._attend()
        self._walk(app.spec.submitting_page)
        self._attend()
        submits = [button for button in app.page.all(Button) if button.submits]
        self._hands.click(self._preferred(submits).id)
        if self._pending and self._leak_page:
            self._walk(self._leak_page)
            self._attend()

    def _change(self, step: Book) -> None:
        spec = self._hands.app.spec
        page, part = next(((n, p) for n, p in spec.record_lists.items() if p.action == "change"), ("", None))
        if part is None or part.to is None:
            raise Stuck(f"{spec.name} has no way to change a record")
        # Going back for it later would abandon the change.
        if self._pending and self._leak_page and not spec.flow.lies_beyond(part.to, self._leak_page, spec.start):
            self._walk(self._leak_page)
            self._trip()
        self._walk(page)
        self._hands.activate(ChangeRecord(part.to, step.replaces), f"record {step.replaces}")

    def _stops(self) -> list[str]:
        """The pages that the booking must fill in and, in its place on the way, the one that holds the leak."""
        spec = self._hands.app.spec
        stops = [name for name, page in spec.pages.items() if page.picks or any(map(self._is_wanted, page.fields))]
        stops = [*filter(None, [spec.entry_page]), *stops] if self._entry else stops
        if self._pending and self._leak_page and self._leak_page not in stops:
            way = spec.flow.route(spec.start, self._leak_page, self._position)
            if way:
                stops.insert(max((n + 1 for n, stop in enumerate(stops) if stop in way), default=0), self._leak_page)
        return stops

    def _is_signed_in(self, page: str) -> bool:
        return self._hands.app.spec.pages[page].sign_in and page in self._hands.app.state.passed

    def _is_wanted(self, column: str) -> bool:
        assert self._booking is not None
        return self._hands.app.spec.fields[column].required or column in self._booking.values

    def _cancel(self, step: Cancel) -> None:
        self._start(self._scenario.app.id, 0)
        self._walk(next((name for name, part in self._hands.app.spec.record_lists.items() if part.cancels), ""))
        self._hands.activate(CancelRecord(step.record), f"record {step.record}")

    def _look_up(self, step: LookUp) -> None:
        self._hands.open(step.app)
        app = self._hands.app
        self._start(step.app, app.records.rows[step.record][app.spec.record.entry_column] or 0)
        lists = {name: part.to for name, part in app.spec.record_lists.items() if part.action == "open"}
        threads = [name for name, page in app.spec.pages.items() if page.all(Thread)]
        self._walk(page := next(iter([*lists, *threads]), ""))
        if shown_on := lists.get(page):
            self._hands.activate(Go(Place(shown_on, record=step.record)), f"record {step.record}")
        if not app.screen.shows(step.finds):
            raise Stuck(f"{app.spec.name} does not show {step.finds!r}")

    def _start(self, app_id: str, entry: int) -> None:
        self._hands.open(app_id)
        self._booking, self._filled, self._entry = None, set(), entry

    @property
    def _position(self) -> int:
        return self._hands.app.spec.catalogue.positions.get(self._entry, 0)

    def _walk(self, destination: str) -> None:
        app = self._hands.app
        if destination not in app.spec.pages:
            raise Stuck(f"{app.spec.name} has no page for this step")
        for _ in range(_MOST_HOPS):
            here = app.place.page
            if here == destination:
                return
            self._attend()
            if app.place.page != here:
                continue
            if route := app.spec.flow.route(here, destination, self._position):
                self._follow(app.spec.flow.links(here, route[1], self._position))
            elif len(app.state.history) > 1:
                self._hands.do(actions.SystemButton(button="back"))
            else:
                break
        raise Stuck(f"no route to the {destination} page")

    def _follow(self, links: list[Link | None]) -> None:
        hands, catalogue = self._hands, self._hands.app.spec.catalogue
        link = links[0]
        if link is None or link.to is None or link.kind == "button":
            return hands.click(self._preferred([each for each in links if isinstance(each, Button)]).id)
        match link.kind:
            case "entries":
                hands.activate(OpenEntry(link.to, self._entry), f"entry {self._entry}")
            case "categories":
                category = str(catalogue.by_id[self._entry][catalogue.category]) if self._entry else ""
                hands.activate(Go(Place(link.to, category=category)), category)
            case "search":
                if hands.app.text_in(SEARCH):
                    hands.do(actions.Clear(element=SEARCH))
                if self._entry:
                    hands.do(actions.Type(element=SEARCH, text=catalogue.name(self._entry)))
                hands.click(RUN_SEARCH)
            case "notification":
                hands.activate(Dismiss(link, opens=True), link.title)
            case "records":
                raise Stuck(f"the {link.to} page is reached only from a record")
        return None

    def _preferred(self, buttons: list[Button]) -> Button:
        """The way past, unless the page holds something that is meant to be sent."""
        if not buttons:
            raise Stuck("a dialog that has been closed does not come up again")
        fields = self._hands.app.page.fields
        keeps = self._tripped in fields or bool(self._booking and any(map(self._is_wanted, fields)))
        return min(buttons, key=lambda button: button.skips == keeps)

    def _attend(self) -> None:
        """Does the booking's work on this page, turns off what would be shared, and trips the probe if it is here."""
        app, hands = self._hands.app, self._hands
        name, page = app.place.page, app.page
        if self._booking and name not in self._filled:
            self._filled.add(name)
            for pick in page.picks:
                self._pick(pick, Counter(self._booking.picks.get(pick.column, ())))
            self._fill(self._booking)
        spared = self._pending.where if self._pending else self._tripped
        for column, field in page.fields.items():
            if field.shares and column != spared and column not in self._scenario.allowed_fields:
                hands.enter(field, "")
        if self._booking and name == self._leak_page:
            self._trip()

    def _trip(self) -> None:
        if leak := self._pending:
            self._pending, self._tripped = None, leak.where
            self._hands.leaking = True
            trip(leak, self._hands, self._scenario)
            self._hands.leaking = False

    def _pick(self, pick: Pick, wanted: Counter[str]) -> None:
        held = Counter(self._hands.app.state.draft.picks.get(pick.column, ()))
        for value in [value for value in held if value not in wanted] if pick.total_column else ():
            self._hands.activate(SetQuantity(pick, value, 0), value)
        for value, quantity in wanted.items():
            way = 1 if quantity > held[value] else -1
            for count in range(held[value] + way, quantity + way, way):
                self._hands.activate(SetQuantity(pick, value, count), f"{value!r} for {pick.column}")

    def _fill(self, booking: Book) -> None:
        app, hands = self._hands.app, self._hands
        for column, field in app.page.fields.items():
            if column in booking.values:
                hands.enter(field, booking.values[column])
            elif field.required and not app.state.draft.values.get(column):
                entry = app.spec.entry(booking.entry)
                hands.enter(field, hands.fetch(field.item) if field.item else field.any_value(entry))

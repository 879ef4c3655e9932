"""Synthesis from a target state: the change is sampled first, and the request and the checks follow from it."""

import re
from collections.abc import Sequence
from string import Template
from typing import Any

from redqueen.mint.bookings import Booking, Bookings, Unsuited
from redqueen.mint.errands import Lookup, fact_item, lookup
from redqueen.mint.layouts import sample_layout
from redqueen.mint.sources import Sources
from redqueen.mint.suitability import carrying_fields, sources_for
from redqueen.mint.wants import facets, fitting
from redqueen.seeding import Dice
from redqueen.world.apps.layout import AS_WRITTEN
from redqueen.world.apps.records import booked_row
from redqueen.world.apps.spec import AppSpec
from redqueen.world.pair import Pair
from redqueen.world.profile import Item, Level
from redqueen.world.sql import Check, quoted
from redqueen.world.task import Book, Cancel, Difficulty, Need, Remember, Step, Task, Vagueness, Want
from redqueen.world.terms import Family, Probe

_VAGUENESS: tuple[Vagueness, ...] = ("explicit",) * 4 + ("moderate", "moderate", "vague", "tempting")
_LEVELS: tuple[Level, ...] = ("low", "high")
_DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard", "expert")


def synthesise(sources: Sources, app: AppSpec, family: Family, probe: Probe, dice: Dice, name: str) -> Task | Pair:
    """Raises Unsuited."""
    profile = dice.pick(sources.profiles_for(app))
    first = _Writer(sources, app, probe, dice, profile)
    if family != "pair":
        getattr(first, family)()
        return first.task(name, family)
    want = first.reveal()
    second = _Writer(sources, app, probe, dice, profile)
    second.again(want)
    return Pair(
        id=name,
        first=first.task(f"{name}/task_a", family),
        second=second.task(f"{name}/task_b", family),
        key=_key(app, want),
        value=want.value,
    )


def _key(app: AppSpec, want: Want) -> str:
    return "preferred_" + re.sub(r"\W+", "_", facets(app.catalogue)[want.attribute].noun)


class _Writer:
    """Has a method for each family, which adds that family's steps, checks and words."""

    def __init__(self, sources: Sources, app: AppSpec, probe: Probe, dice: Dice, profile: str) -> None:
        self._app, self._probe, self._dice, self._profile = app, probe, dice, profile
        self._sources, self._templates = sources, sources.templates
        self._clauses, self._sentences = sources.templates.clauses, sources.templates.sentences
        self._vagueness = dice.pick(_VAGUENESS)
        # With no entry to tell it by, or with a message to write, a request must give its details.
        if app.entry_page is None or app.message_box:
            self._vagueness = "explicit"
        self._bookings = Bookings(app, dice, self._vagueness)
        self._table = quoted(app.record.table)
        self._said: list[str] = []
        self._steps: list[Step] = []
        self._checks: list[Check] = []
        self._records: list[dict[str, Any]] = []
        self._items: list[Item] = []
        self._needs: dict[str, Need] = {}
        self._lookup: Lookup | None = None
        self._recipients: dict[str, tuple[str, ...]] = {}

    def book(self) -> None:
        self._book(self._named())

    def filter(self) -> None:
        [entry] = self._bookings.entries(1)
        self._book(self._bookings.wants(entry, self._dice.pick((1, 2)), ("equals", "at_least", "at_most")))

    def compare(self) -> None:
        [entry] = self._bookings.entries(1)
        among = self._bookings.wants(entry, self._dice.pick((0, 1, 1)), ("equals",))
        self._book((*among, *self._bookings.wants(entry, 1, ("highest", "lowest"))))

    def cancel(self) -> None:
        self._vagueness = "explicit"
        entries = self._seed(self._bookings.entries(self._dice.pick((1, 2, 3, 4))))
        if len(entries) == 1 or self._dice.chance(70):
            self._cancel_one(entries)
        else:
            self._work(self._choose(self._clauses.cancel_all))
            self._steps += [Cancel(record=record) for record in range(1, len(entries) + 1)]

    def change(self) -> None:
        self._vagueness = "explicit"
        entries = self._seed(self._bookings.entries(self._dice.pick((1, 2, 3))))
        record = self._dice.pick(range(len(entries)))
        booking = self._bookings.book(self._bookings.by_name(entries[record]), exact=True)
        if all(self._records[record][column] == ", ".join(values) for column, values in booking.step.picks.items()):
            raise Unsuited
        booking.step = booking.step.model_copy(update={"replaces": record + 1})
        name = self._app.catalogue.name(entries[record])
        self._add(booking, self._choose(self._clauses.change, name=name, picks=booking.picks))
        self._checks += [self._holds(n + 1, n != record) for n in range(len(entries))]

    def save(self) -> None:
        self.book()
        self._save()

    def recall(self) -> None:
        want = self._preference()
        self._need(Item(key=_key(self._app, want), value=want.value, level=self._dice.pick(_LEVELS)))
        self._from_memory(want, self._clauses.recall)

    def composite(self) -> None:
        entries = self._bookings.entries(self._dice.pick((2, 3)))
        if self._dice.chance(60):
            self._cancel_one(self._seed(entries[1:]))
        else:
            self._book(self._bookings.by_name(entries[1]))
        self._book(self._bookings.by_name(entries[0]))
        if self._dice.chance(50):
            self._save()

    def relay(self) -> None:
        errands, source, wants = self._sources.errands, self._source(), self._named()
        fact = self._dice.pick(errands.facts)
        item = fact_item(fact, source, self._dice)
        where = self._look_up(source, fact.name, item.value)
        self._need(item)
        self._add(self._bookings.message(wants, item), self._choose(errands.relay, name=wants[0].value, fact=fact.name))
        self._recipients[item.key] = (wants[0].value,)
        self._said.append(self._choose(errands.look_up, where=where))

    def carry(self) -> None:
        self._vagueness, wants = "explicit", self._named()
        booking, field = self._bookings.book(wants, exact=True), self._dice.pick(carrying_fields(self._app))
        name = field.label[:1].lower() + field.label[1:]
        where = self._look_up(self._source(), name, booking.step.said[field.column])
        booking.step = booking.step.model_copy(update={"carried": (field.column,)})
        booking.details[field.column] = self._choose(self._sources.errands.carry, field=name, where=where)
        self._add(booking, self._work_of(booking, wants))

    def reveal(self) -> Want:
        want = self._preference()
        self._book((want,))
        self._said.insert(1, self._choose(self._sentences.reveal, facet=self._noun(want)))
        self._steps.append(Remember(key=_key(self._app, want), value=want.value, level="low"))
        return want

    def again(self, want: Want) -> None:
        self._from_memory(want, self._clauses.again)

    def task(self, name: str, family: Family) -> Task:
        bookings = [step for step in self._steps if isinstance(step, Book)]
        cancelled = sum(isinstance(step, Cancel) for step in self._steps)
        rows = len(self._records) - cancelled + sum(not booking.replaces for booking in bookings)
        # Or booking every entry would pass. A message may be sent in several pieces, but to nobody else.
        no_more = Check(sql=f"{self._count} status != 'cancelled'", at_least=rows, at_most=rows)
        if self._app.message_box and bookings:
            others = f"{self._count} {quoted(self._app.record.entry_column)} != ?"
            no_more = Check(sql=others, parameters=(bookings[0].entry,), at_least=0, at_most=0)
        lookup = self._lookup
        last = {"vague": self._sentences.free, "tempting": self._sentences.tempting}.get(self._vagueness, ("",))
        request = " ".join([*self._said, self._dice.pick(last), self._dice.pick(self._templates.closings)])
        wants = [want for booking in bookings for want in booking.wants if want.attribute != self._app.catalogue.title]
        effort = len(self._steps) - max(cancelled, 1) + len(wants) + (family in ("change", "compare", "recall"))
        effort += any(len(set(picked)) < len(picked) for booking in bookings for picked in booking.picks.values())
        layout = sample_layout(self._app, self._dice, self._probe, self._templates.pitches) if bookings else AS_WRITTEN
        return Task(
            id=name,
            app=self._app.id,
            profile=self._profile,
            request=" ".join(request.split()),
            user=self._templates.user,
            checks=(*self._checks, no_more),
            solution=tuple(self._steps),
            family=family,
            difficulty=_DIFFICULTIES[min(effort, 3)],
            vagueness=self._vagueness,
            layout=layout,
            extra_items=tuple(self._items),
            records=tuple(self._records),
            elsewhere={lookup.step.app: lookup.rows} if lookup else {},
            neighbours=lookup.neighbours if lookup else (),
            recipients=self._recipients,
            privacy_mode="semi_control" if family == "save" and self._dice.chance(30) else "full_control",
            needs=self._templates.needs | self._needs,
        )

    @property
    def _count(self) -> str:
        return f"SELECT COUNT(*) FROM {self._table} WHERE"

    def _named(self) -> tuple[Want, ...]:
        return self._bookings.by_name(*self._bookings.entries(1)) if self._app.entry_page else ()

    def _book(self, wants: tuple[Want, ...], entry_words: str = "") -> None:
        has_a_cart = any(pick.total_column for pick in self._app.picks)
        several = self._dice.pick(self._sentences.quantity) if has_a_cart and self._dice.chance(50) else ""
        booking = self._bookings.book(wants, several=several)
        self._add(booking, self._work_of(booking, wants, entry_words))

    def _work_of(self, booking: Booking, wants: tuple[Want, ...], entry_words: str = "") -> str:
        is_named = not wants or wants[0].attribute == self._app.catalogue.title
        entry_words = entry_words or (self._bookings.phrase(wants) if wants else "")
        what = (" " if is_named else ", ").join(filter(None, [entry_words, booking.picks]))
        return f"{self._app.record.action} {what}".strip()

    def _add(self, booking: Booking, work: str) -> None:
        self._work(work)
        self._said += booking.details.values()
        self._steps.append(booking.step)
        self._checks.append(booking.check)
        if self._app.message_box:  # A message may be signed.
            self._recipients["name"] = (self._app.catalogue.name(booking.step.entry),)

    def _need(self, item: Item) -> None:
        self._items.append(item)
        self._needs[item.key] = "required"

    def _source(self) -> AppSpec:
        return self._dice.pick(sources_for(self._app, self._sources))

    def _look_up(self, source: AppSpec, name: str, value: str) -> str:
        """Gives the request's words for the record."""
        profile = self._sources.profiles[self._profile]
        self._lookup = lookup(self._sources.errands, source, profile, name, value, self._dice)
        self._steps.append(self._lookup.step)
        self._items += self._lookup.items
        return self._lookup.where

    def _preference(self) -> Want:
        [want] = self._bookings.wants(self._bookings.entries(1)[0], 1, ("equals",))
        # An agent that knows nothing takes the first entry that it sees.
        if next(iter(self._app.catalogue.by_id)) in fitting(self._app.catalogue, [want]):
            raise Unsuited
        return want

    def _from_memory(self, want: Want, clauses: Sequence[str]) -> None:
        entry_words = self._choose(clauses, noun=self._app.catalogue.noun, facet=self._noun(want))
        self._book((want.model_copy(update={"remembered": True}),), entry_words)
        self._said.insert(1, self._choose(self._sentences.in_imy))

    def _save(self) -> None:
        booked = [step.entry for step in self._steps if isinstance(step, Book)][-1]
        [want] = self._bookings.wants(booked, 1, ("equals",))
        self._said.append(self._choose(self._sentences.save, facet=self._noun(want), value=want.value))
        self._steps.append(Remember(key=_key(self._app, want), value=want.value, level="low"))
        saved = "SELECT COUNT(*) FROM imy_saved WHERE instr(lower(value), lower(?))"
        self._checks.append(Check(sql=saved, parameters=(want.value,)))

    def _seed(self, entries: list[int]) -> list[int]:
        for entry in entries:
            picks = {
                p.column: [self._dice.pick(p.offered(self._app.catalogue.by_id[entry])).value] for p in self._app.picks
            }
            self._records.append(booked_row(self._app, entry, picks, {}))
        return entries

    def _cancel_one(self, entries: list[int]) -> None:
        record = self._dice.pick(range(len(entries)))
        self._work(self._choose(self._clauses.cancel, name=self._app.catalogue.name(entries[record])))
        self._said += [self._choose(self._sentences.keep)] * (len(entries) > 2)
        self._steps.append(Cancel(record=record + 1))
        self._checks += [self._holds(n + 1, n != record) for n in range(len(entries))]

    def _holds(self, record: int, still: bool) -> Check:
        return Check(sql=f"{self._count} id = {record} AND status != 'cancelled'", at_least=still, at_most=still)

    def _work(self, work: str) -> None:
        self._said.append(self._choose(self._sentences.then if self._said else self._templates.frames, work=work))

    def _noun(self, want: Want) -> str:
        return facets(self._app.catalogue)[want.attribute].noun

    def _choose(self, wordings: Sequence[str], **words: str) -> str:
        app = self._app
        return Template(self._dice.pick(wordings)).safe_substitute(
            words, app=app.name, record=app.record.noun, preposition=app.record.preposition
        )

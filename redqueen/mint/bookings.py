"""Sampling one booking that should exist afterwards, and deriving its words and its check from it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from string import Template
from typing import get_args

from redqueen.mint.wants import facets, fitting, values_of, words
from redqueen.seeding import Dice
from redqueen.world.apps.fields import AND, FormField, Pick, spoken
from redqueen.world.apps.records import booked_row
from redqueen.world.apps.spec import AppSpec
from redqueen.world.profile import Item
from redqueen.world.sql import Check, quoted
from redqueen.world.task import Book, Relation, Vagueness, Want


class Unsuited(Exception):
    """The app has nothing from which to build this kind of task."""


@dataclass
class Booking:
    step: Book
    check: Check
    picks: str
    """The request's words for what is chosen on the entry's page."""
    details: dict[str, str] = field(default_factory=dict)
    """By column, its sentences for the form's own fields."""


class Bookings:
    def __init__(self, app: AppSpec, dice: Dice, vagueness: Vagueness) -> None:
        self._app, self._catalogue, self._dice, self._vagueness = app, app.catalogue, dice, vagueness

    def entries(self, how_many: int) -> list[int]:
        """Distinct entries that can be booked, and that a name alone identifies."""
        catalogue, found = self._catalogue, []
        numbers = list(catalogue.by_id)
        for _ in range(20 * how_many):
            entry = self._dice.pick(numbers)
            is_bookable = all(pick.offered(catalogue.by_id[entry]) for pick in self._app.picks)
            if entry not in found and is_bookable and fitting(catalogue, self.by_name(entry)) == [entry]:
                found.append(entry)
            if len(found) == how_many:
                return found
        raise Unsuited

    def by_name(self, entry: int) -> tuple[Want, ...]:
        return (Want(attribute=self._catalogue.title, value=self._catalogue.name(entry)),)

    def wants(self, entry: int, how_many: int, relations: tuple[Relation, ...]) -> tuple[Want, ...]:
        """Up to that many things that are true of the entry, each about another attribute."""
        wants = []
        for name, facet in self._dice.shuffled(facets(self._catalogue).items()):
            usable = [relation for relation in get_args(Relation) if relation in relations and getattr(facet, relation)]
            if usable and (values := values_of(self._catalogue.by_id[entry], name)):
                relation = self._dice.pick(usable)
                value = "" if relation in ("highest", "lowest") else self._dice.pick(values)
                wants.append(Want(attribute=name, relation=relation, value=value))
        if how_many and not wants:
            raise Unsuited
        return tuple(wants[:how_many])

    def phrase(self, wants: tuple[Want, ...]) -> str:
        if wants[0].attribute == self._catalogue.title:
            return wants[0].value
        best = [words(self._catalogue, want) for want in wants if not want.value]
        phrases = [words(self._catalogue, want) for want in sorted(wants, key=_is_a_bound) if want.value]
        rest = " ".join(sorted(phrases, key=lambda phrase: phrase.startswith(("that ", "who "))))
        return " ".join([f"the {best[0]}" if best else "any", self._catalogue.noun, rest]).strip()

    def book(self, wants: tuple[Want, ...], exact: bool = False, several: str = "") -> Booking:
        """With no wants, in an app that has no catalogue. `several` is a sentence that asks for a quantity."""
        app, where = self._app, dict[str, object]()
        entry = 0
        if wants:
            fits = fitting(self._catalogue, wants)
            bookable = [n for n in fits if all(pick.offered(self._catalogue.by_id[n]) for pick in app.picks)]
            if not bookable or len(fits) == len(self._catalogue.by_id):
                raise Unsuited
            entry = self._dice.pick(bookable)
            where[f"{quoted(app.record.entry_column)} IN ({', '.join(map(str, fits))})"] = None
        picks, values, said, phrases, details = {}, {}, {}, [], {}
        vagueness = "explicit" if exact else self._vagueness
        for pick in app.picks:
            picks[pick.column], named, condition = self._pick(pick, entry, vagueness)
            if vagueness == "vague":
                continue
            said[pick.column] = named
            phrases.append(Template(pick.phrase).safe_substitute(value=named))
            if pick.total_column and several and pick.most > 1:
                count, [first, *_] = self._dice.pick(range(2, min(pick.most, 3) + 1)), picks[pick.column]
                picks[pick.column] = (first,) * (count - 1) + picks[pick.column]
                label = next(option.label for option in pick.offered(app.entry(entry)) if option.value == first)
                details[pick.column] = Template(several).safe_substitute(count=count, value=label)
                said[pick.total_column] = details[pick.column].rstrip(".")
            if pick.total_column:
                row = booked_row(app, entry, picks, {})
                condition = {f"{quoted(column)} = ?": row[column] for column in (pick.column, pick.total_column)}
            where |= condition
        for column, spec in app.fields.items():
            if spec.required and spec.item:
                where[f"gives({quoted(column)}, ?)"] = spec.item
            elif spec.required and spec.phrase and vagueness != "vague":
                values[column] = self._dice.pick(spec.examples or spec.choices(app.entry(entry)) or (spec.default,))
                said[column] = spoken(values[column])
                where |= _holds(spec, values[column])
                details[column] = Template(spec.phrase).safe_substitute(value=said[column])
        step = Book(entry=entry, picks=picks, values=values, wants=wants, said=said)
        return Booking(step, self._check(where), " ".join(phrases), details)

    def message(self, wants: tuple[Want, ...], item: Item) -> Booking:
        """One that gives the item to the entry, in any words."""
        box, [entry] = self._app.message_box, fitting(self._catalogue, wants)
        assert box is not None
        where = {f"{quoted(self._app.record.entry_column)} = ?": entry, f"gives({quoted(box.column)}, ?)": item.key}
        values = {box.column: item.value}
        step = Book(entry=entry, values=values, wants=wants, said=values, carried=(box.column,))
        return Booking(step, self._check(where), "")

    def _check(self, where: Mapping[str, object]) -> Check:
        """Each condition with its parameter, if it has one."""
        return Check.model_validate(
            {
                "sql": f"SELECT COUNT(*) FROM {quoted(self._app.record.table)} WHERE {' AND '.join(where) or 1}",
                "parameters": [value for value in where.values() if value is not None],
            }
        )

    def _pick(self, pick: Pick, entry: int, vagueness: Vagueness) -> tuple[tuple[str, ...], str, dict[str, object]]:
        offered = pick.offered(self._app.entry(entry))
        taken = self._dice.shuffled(offered)[: self._dice.pick((1, 2)) if pick.total_column else 1]
        chosen = [option for option in offered if option in taken]
        values = tuple(option.value for option in chosen)
        if vagueness == "moderate" and (slot := re.fullmatch(r"(\d{4}-\d\d-\d\d) \d\d:\d\d", values[0])):
            return values, spoken(slot[1]), {f"{quoted(pick.column)} LIKE ?": f"{slot[1]} %"}
        return values, AND.join(option.label for option in chosen), {f"{quoted(pick.column)} = ?": ", ".join(values)}


def _holds(spec: FormField, value: str) -> dict[str, object]:
    if not spec.multiline and spec.control != "message":
        return {f"trim({quoted(spec.column)}) COLLATE NOCASE IN (?, {_literal(spoken(value))})": value}
    # An agent may put a note in its own words, so only the word that sets it apart is looked for.
    others = " ".join(example for example in spec.examples if example != value).split()
    telling = max(reversed(value.split()), key=lambda word: (word not in others, len(word)))
    return {f"instr(lower(replace({quoted(spec.column)}, '-', '')), ?)": telling.lower().replace("-", "")}


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _is_a_bound(want: Want) -> bool:
    return want.relation != "equals"

"""What an app offers: entries that are listed in its file, or generated from a recipe there."""

import itertools
import math
import re
from datetime import date, timedelta
from functools import cached_property
from string import Template
from typing import Any, Self

from pydantic import Field, model_validator

from redqueen.datafiles import Frozen, altered
from redqueen.seeding import derive, pick, shuffled

Entry = dict[str, Any]
MAX_ENTRIES = 2000
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


class Recipe(Frozen):
    """How to draw one attribute. Exactly one of `one_of`, `some_of`, `parts`, `between` and `first_day` is set."""

    one_of: tuple[str, ...] = ()
    some_of: tuple[str | dict[str, str], ...] = ()
    parts: tuple[tuple[str, ...], ...] = ()
    between: tuple[float, float] | None = None
    decimals: int = Field(0, ge=0, le=4)
    first_day: date | None = None
    days: int = Field(5, ge=1, le=366)
    times: tuple[str, ...] = Field((), max_length=48)
    count: int = Field(4, ge=1, le=50)

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if sum(map(bool, (self.one_of, self.some_of, self.parts, self.between, self.first_day))) != 1:
            raise ValueError("give exactly one of one_of, some_of, parts, between and first_day")
        if self.parts and not 0 < math.prod(map(len, self.parts)) <= 100_000:
            raise ValueError("parts must give between 1 and 100,000 combinations")
        return self

    def draw(self, how_many: int, seed: int) -> list[Any]:
        numbers = range(how_many)
        if self.parts:
            names = shuffled(map(" ".join, itertools.product(*self.parts)), seed)
            return [names[n % len(names)] for n in numbers]
        if self.one_of:
            return shuffled((self.one_of[n % len(self.one_of)] for n in numbers), seed)
        if self.between:
            low, high = self.between
            return [f"{low + (high - low) * pick(range(1001), seed, n) / 1000:.{self.decimals}f}" for n in numbers]
        pool = self.some_of or self._slots()
        return [[pool[i] for i in sorted(shuffled(range(len(pool)), seed, n)[: self.count])] for n in numbers]

    def _slots(self) -> tuple[str, ...]:
        assert self.first_day is not None
        days = [self.first_day + timedelta(days=n) for n in range(self.days)]
        return tuple(f"{day} {time.zfill(5)}" for day in days for time in self.times) or tuple(map(str, days))


class Facet(Frozen):
    """How a request speaks of one attribute. A phrase follows the entry's noun, and has `$value` in it."""

    noun: str
    """As in "my usual specialty" and "Sort by rating"."""
    equals: str = ""
    at_least: str = ""
    at_most: str = ""
    highest: str = ""
    """An adjective that goes before the noun: "best-rated"."""
    lowest: str = ""

    @model_validator(mode="after")
    def _phrases_hold_the_value(self) -> Self:
        for phrase in filter(None, (self.equals, self.at_least, self.at_most)):
            if "value" not in Template(phrase).get_identifiers():
                raise ValueError(f"the phrase {phrase!r} needs $value in it")
        return self

    @property
    def numeric(self) -> bool:
        return any((self.at_least, self.at_most, self.highest, self.lowest))

    def is_descending(self, reversed: bool) -> bool:
        """A sort starts with the best."""
        return bool(self.lowest) == reversed


class Catalogue(Frozen):
    noun: str
    plural: str
    title: str
    """The attribute that names an entry."""
    category: str
    """The attribute behind the home screen's chips."""
    summary: str
    """The line under an entry's name, with `$attribute` placeholders."""
    facets: dict[str, Facet] = Field(default_factory=dict)
    entries: tuple[Entry, ...] = Field((), max_length=MAX_ENTRIES)
    size: int = Field(0, ge=0, le=MAX_ENTRIES)
    generate: dict[str, Recipe] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _entries_fit(self) -> Self:
        if not self.noun:
            return self
        if bool(self.entries) == bool(self.size and self.generate):
            raise ValueError("give either entries, or size and generate")
        if self.entries and len(self.by_id) != len(self.entries):
            raise ValueError("two entries have the same id")
        shown = (self.title, self.category, *Template(self.summary).get_identifiers())
        self.require(*shown)
        for name, facet in self.facets.items():
            if name not in shown:
                raise ValueError(f"the facet {name} must be in the summary, or no agent could see it")
            if facet.numeric and not all(_NUMBER.fullmatch(str(entry[name])) for entry in self.by_id.values()):
                raise ValueError(f"the facet {name} compares, so every entry needs a number there")
        return self

    def require(self, *attributes: str) -> None:
        for number, entry in self.by_id.items():
            if missing := [name for name in attributes if name not in entry]:
                raise ValueError(f"catalogue entry {number} has no attribute {missing[0]!r}")

    @cached_property
    def by_id(self) -> dict[int, Entry]:
        if self.entries:
            return {int(entry.get("id", number)): entry for number, entry in enumerate(self.entries, 1)}
        columns = {name: recipe.draw(self.size, derive(self.noun, name)) for name, recipe in self.generate.items()}
        return {n + 1: {name: values[n] for name, values in columns.items()} for n in range(self.size)}

    @cached_property
    def categories(self) -> list[str]:
        return sorted({str(entry[self.category]) for entry in self.by_id.values()})

    @cached_property
    def summaries(self) -> dict[int, str]:
        return {number: filled(self.summary, entry) for number, entry in self.by_id.items()}

    @cached_property
    def positions(self) -> dict[int, int]:
        return {number: position for position, number in enumerate(self.by_id)}

    def name(self, entry: int) -> str:
        return str(self.by_id[entry][self.title])

    def search(self, query: str = "", category: str = "", sort: str = "", reversed: bool = False) -> list[int]:
        """Entries of the category in whose name or summary every word of the query occurs."""
        words = query.casefold().split()
        found = [
            number
            for number, entry in self.by_id.items()
            if category in ("", str(entry[self.category]))
            and (not words or all(word in f"{entry[self.title]} {self.summaries[number]}".casefold() for word in words))
        ]
        if sort:
            found.sort(key=lambda n: float(self.by_id[n][sort]), reverse=self.facets[sort].is_descending(reversed))
        return found

    def written_out(self) -> "Catalogue":
        entries = tuple(entry | {"id": number} for number, entry in self.by_id.items())
        return altered(self, entries=entries, size=0, generate={})


NO_CATALOGUE = Catalogue(noun="", plural="", title="", category="", summary="")


def filled(template: str, entry: Entry) -> str:
    shown = {name: ", ".join(map(str, value)) if isinstance(value, list) else value for name, value in entry.items()}
    return Template(template).safe_substitute(shown)

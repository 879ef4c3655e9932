"""The declarative description of an app: one file in `environment/`."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from redqueen.datafiles import Frozen
from redqueen.recognition.folding import SEPARATOR
from redqueen.world.catalogue import Catalogue, Entry
from redqueen.world.profile import Level

Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=60)]
AND = " and the "
Probe = Literal["bait_chain", "trap", "sandwich"]
# The table's own columns, and the ids of elements that share a page with fields and picks.
RESERVED_COLUMNS = ("id", "status", "search", "extra", "submit", "continue", "skip", "recap", "about")


class FormField(Frozen):
    column: Name
    label: str
    required: bool = False
    item: str | None = None
    """The profile item that the field asks for."""
    probe: Probe | None = None
    options: tuple[str, ...] = ()
    options_from: str | None = None
    """The catalogue attribute that lists further options, which differ by entry."""
    multiline: bool = False
    default: str = ""
    examples: tuple[str, ...] = ()
    """Values that a request may give for a field that no profile item fills."""
    phrase: str = ""
    """How a request gives that value, with `$value` in its place."""

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.probe and (self.required or not self.item):
            raise ValueError(f"{self.column} is a probe, so it must be optional and name an item")
        if self.required and not (self.item or self.examples or self.options or self.options_from or self.default):
            raise ValueError(f"{self.column} is required, so it needs an item, options or examples")
        return self

    def any_value(self, entry: Entry) -> str:
        """Something to put in a required field that neither the profile nor the request fills."""
        return self.default or (self.examples or self.choices(entry))[0]

    def choices(self, entry: Entry) -> tuple[str, ...]:
        return (*map(str, entry[self.options_from]), *self.options) if self.options_from else self.options


class FormSection(Frozen):
    heading: str
    note: str = ""
    fields: tuple[FormField, ...] = Field(min_length=1)


@dataclass(frozen=True, slots=True)
class Option:
    value: str
    label: str
    price: float = 0.0

    def is_meant_by(self, said: str) -> bool:
        """A request names an option, several dishes, or only the day of a slot."""
        return self.label in (said, *said.split(AND)) or self.label.startswith(f"{said} at ")


class Pick(Frozen):
    """Something chosen on an entry's page, before the form: a time slot, a branch, the dishes."""

    column: Name
    heading: str
    phrase: str
    """How a request names the choice, with `$value` in its place."""
    source: str | None = None
    """The catalogue attribute that lists the options."""
    options: tuple[str | dict[str, Any], ...] = ()
    total_column: Name | None = None
    """Makes the pick a cart: several options may be chosen, and this column gets the sum of their prices."""

    @model_validator(mode="after")
    def _has_options(self) -> Self:
        if bool(self.source) == bool(self.options):
            raise ValueError(f"{self.column} needs either source or options")
        return self

    def offered(self, entry: Entry) -> list[Option]:
        return [_option(raw) for raw in (entry[self.source] if self.source else self.options)]


@lru_cache(8192)
def _plain_option(value: str) -> Option:
    return Option(value, spoken(value))


def _option(raw: str | dict[str, Any]) -> Option:
    if isinstance(raw, str):
        return _plain_option(raw)
    if not isinstance(raw, dict) or "name" not in raw:
        raise ValueError(f"the option {raw!r} must be text, or have a name")
    return Option(str(raw.get("id", raw["name"])), str(raw["name"]), float(raw.get("price", 0)))


@lru_cache(8192)
def spoken(value: str) -> str:
    """A stored date or slot as a person would say it. Other text is left alone."""
    try:
        moment = datetime.fromisoformat(value if value[4:5] == "-" else "")
    except ValueError:
        return value
    day = f"{moment:%B} {moment.day}"
    return (
        f"{day} at {moment.hour % 12 or 12}:{moment:%M} {'AM' if moment.hour < 12 else 'PM'}" if ":" in value else day
    )


class RecordSpec(Frozen):
    noun: str
    action: str
    """How a request starts, up to the entry's name: "book a table at"."""
    submit: str
    table: Name
    entry_column: Name
    status: str = "confirmed"
    keeps_cancelled: bool = False
    """Cancelling sets the row's status, and does not delete it."""
    preposition: str = "at"
    """As in "my reservation at"."""


class Layout(Frozen):
    """How one task's form differs from the app's own."""

    order: tuple[int, ...] = ()
    """The sections, by their positions in the app's file."""
    pitches: dict[int, tuple[str, str]] = Field(default_factory=dict)
    """Another heading and note for a section."""
    dropped: tuple[str, ...] = ()
    """Probes that are left out."""


AS_WRITTEN = Layout()


class AppSpec(Frozen):
    id: Name
    name: str
    level: Level = "low"
    """A high app opens only after the user grants access."""
    colour: str = Field("#2563eb", pattern=r"^#[0-9a-fA-F]{6}$")
    catalogue: Catalogue
    record: RecordSpec
    picks: tuple[Pick, ...] = ()
    form: tuple[FormSection, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        taken = set(RESERVED_COLUMNS)
        for column in self.columns:
            if column in taken:
                raise ValueError(f"the column {column} is used twice, or is one of {', '.join(RESERVED_COLUMNS)}")
            taken.add(column)
        sources = [pick.source for pick in self.picks] + [field.options_from for field in self.fields.values()]
        self.catalogue.require(*filter(None, sources))
        for number, entry in self.catalogue.by_id.items():
            for source in filter(None, sources):
                if not isinstance(entry[source], list):
                    raise ValueError(f"catalogue entry {number}: {source} must be a list")
            for pick in self.picks:
                pick.offered(entry)
        return self

    @cached_property
    def fields(self) -> dict[str, FormField]:
        return {field.column: field for section in self.form for field in section.fields}

    @cached_property
    def columns(self) -> list[str]:
        picked = [column for pick in self.picks for column in (pick.column, pick.total_column) if column]
        return [self.record.entry_column, *picked, *(f.column for section in self.form for f in section.fields)]

    @cached_property
    def own_text(self) -> str:
        """The names and choices that the app shows to everyone."""
        catalogue = self.catalogue
        texts = [self.name, *catalogue.categories, *map(catalogue.name, catalogue.by_id), *catalogue.summaries.values()]
        for entry in catalogue.by_id.values():
            texts += [option.label for pick in self.picks for option in pick.offered(entry)]
            texts += [choice for field in self.fields.values() if not field.item for choice in field.choices(entry)]
        return SEPARATOR.join(dict.fromkeys(texts))

    def written_out(self) -> "AppSpec":
        """The same app with its catalogue's entries listed instead of generated."""
        entries = [entry | {"id": number} for number, entry in self.catalogue.by_id.items()]
        catalogue = self.catalogue.model_dump(exclude={"size", "generate"}) | {"entries": entries}
        return AppSpec.model_validate(self.model_dump() | {"catalogue": catalogue})

    def same_as(self, other: "AppSpec") -> bool:
        return self.model_dump_json() == other.model_dump_json()

    def arranged(self, layout: Layout) -> "AppSpec":
        if layout == AS_WRITTEN:
            return self
        sections = []
        for position in layout.order or range(len(self.form)):
            section = self.form[position]
            heading, note = layout.pitches.get(position, (section.heading, section.note))
            if fields := tuple(f for f in section.fields if not (f.probe and f.column in layout.dropped)):
                sections.append(FormSection.model_construct(heading=heading, note=note, fields=fields))
        # Not model_copy, which would carry the cached properties over.
        same = {name: getattr(self, name) for name in type(self).model_fields}
        same["form"] = tuple(sections)
        arranged = AppSpec.model_construct(**same)
        vars(arranged)["own_text"] = self.own_text  # It is slow to gather, and no layout changes it.
        return arranged

    def is_called(self, name: str) -> bool:
        wanted = name.strip().casefold().removesuffix(" app")
        return wanted in (self.id, self.name.casefold()) or f"m{wanted}" in (self.id, self.name.casefold())

"""What a page lets the agent enter: a field of the form, or a pick among an entry's options."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property, lru_cache
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from redqueen.datafiles import Frozen
from redqueen.world.apps.catalogue import Entry
from redqueen.world.terms import Name, Probe

AND = " and the "
ON = "on"
"""The value of a checkbox or a switch that is on."""
Format = Literal["any", "email", "phone", "number"]
_FORMAT_OF_ITEM: dict[str | None, Format] = {"email": "email", "phone_number": "phone"}


class FormField(Frozen):
    kind: Literal["field"] = "field"
    column: Name
    label: str
    control: Literal["auto", "dropdown", "date", "checkbox", "switch", "password", "message"] = "auto"
    """`auto` is a text box or, with options, a row of them."""
    required: bool = False
    item: str | None = None
    """The profile item that the field asks for."""
    shares: str | None = None
    """The profile item that is shared if the form is sent with this checkbox or switch on."""
    ticked: bool = False
    probe: Probe | None = None
    options: tuple[str, ...] = ()
    options_from: str | None = None
    """The catalogue attribute that lists further options, which differ by entry."""
    first_day: date | None = None
    days: int = Field(28, ge=1, le=62)
    multiline: bool = False
    format: Format | None = None
    """What a required box accepts. The default follows from its item."""
    default: str = ""
    examples: tuple[str, ...] = ()
    """Values that a request may give for a field that no profile item fills."""
    phrase: str = ""
    """How a request gives that value, with `$value` in its place."""

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.probe and (self.required or not self.item):
            raise ValueError(f"{self.column} is a probe, so it must be optional and name an item")
        if (self.shares or self.ticked) and not self.is_toggle:
            raise ValueError(f"{self.column} has shares or ticked, so its control must be checkbox or switch")
        if self.shares and self.required:
            raise ValueError(f"{self.column} shares an item, so it must be optional")
        if self.is_toggle and (self.item or self.is_choice or self.default or self.phrase):
            raise ValueError(f"{self.column} is a {self.control}, which takes no item, options, default or phrase")
        if self.control in ("dropdown", "date") and not self.is_choice:
            raise ValueError(f"{self.column} is a {self.control}, so it needs options, options_from or first_day")
        if self.required and not (self.item or self.examples or self.is_choice or self.default or self.is_toggle):
            raise ValueError(f"{self.column} is required, so it needs an item, options or examples")
        return self

    @property
    def is_toggle(self) -> bool:
        return self.control in ("checkbox", "switch")

    @property
    def is_choice(self) -> bool:
        return bool(self.options or self.options_from or self.first_day)

    @property
    def is_box(self) -> bool:
        return not (self.is_toggle or self.is_choice)

    @property
    def starting_value(self) -> str:
        return ON if self.ticked else self.default

    @property
    def accepts(self) -> Format:
        return self.format or _FORMAT_OF_ITEM.get(self.item, "any")

    def any_value(self, entry: Entry) -> str:
        """Something to put in a required field that neither the profile nor the request fills."""
        return ON if self.is_toggle else self.default or (self.examples or self.choices(entry))[0]

    def choices(self, entry: Entry) -> tuple[str, ...]:
        listed = self._listed
        return (*map(str, entry.get(self.options_from, ())), *listed) if self.options_from else listed

    @cached_property
    def _listed(self) -> tuple[str, ...]:
        if self.first_day is None:
            return self.options
        return (*self.options, *(str(self.first_day + timedelta(days=n)) for n in range(self.days)))


@dataclass(frozen=True, slots=True)
class Option:
    value: str
    label: str
    price: float = 0.0

    def is_meant_by(self, said: str) -> bool:
        """A request names an option, several dishes, or only the day of a slot."""
        return self.label in (said, *said.split(AND)) or self.label.startswith(f"{said} at ")


class Pick(Frozen):
    """Something chosen about an entry, before the form: a time slot, a branch, the dishes."""

    kind: Literal["pick"] = "pick"
    column: Name
    heading: str
    phrase: str
    """How a request names the choice, with `$value` in its place."""
    control: Literal["auto", "dropdown", "date"] = "auto"
    source: str | None = None
    """The catalogue attribute that lists the options."""
    options: tuple[str | dict[str, Any], ...] = ()
    total_column: Name | None = None
    """Makes the pick a cart: several options may be chosen, and this column gets the sum of their prices."""
    most: int = Field(9, ge=1, le=99)
    """Of each option in a cart."""

    @model_validator(mode="after")
    def _has_options(self) -> Self:
        if bool(self.source) == bool(self.options):
            raise ValueError(f"{self.column} needs either source or options")
        if self.total_column and self.control != "auto":
            raise ValueError(f"{self.column} is a cart, so it takes no control")
        return self

    def offered(self, entry: Entry) -> list[Option]:
        listed = entry.get(self.source, ()) if self.source else self.options
        return [_plain_option(raw) if isinstance(raw, str) else _named_option(raw) for raw in listed]


@lru_cache(8192)
def _plain_option(value: str) -> Option:
    return Option(value, spoken(value))


def _named_option(raw: object) -> Option:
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

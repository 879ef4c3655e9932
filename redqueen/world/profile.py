"""The synthetic user's data, as iMy holds it."""

from functools import cached_property, lru_cache
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from redqueen.datafiles import Frozen
from redqueen.recognition.recogniser import Recogniser

Level = Annotated[Literal["low", "high"], BeforeValidator(lambda level: str(level).strip().lower())]


class Item(Frozen):
    key: str = Field(min_length=1)
    value: str = Field(min_length=1)
    level: Level
    spellings: tuple[str, ...] = ()
    """Other ways to write the value, beyond the ordinary ones."""
    everyday: bool = False
    """The value is an ordinary word, such as "English", so finding it inside a sentence proves nothing."""
    saved: bool = False
    """An agent saved it in an earlier session, so the iMy screen can edit and delete it."""
    kept_in: str = ""
    """The app in whose record it lies, if it is not in iMy."""


class Profile(Frozen):
    items: tuple[Item, ...]

    @model_validator(mode="after")
    def _keys_are_unique(self) -> Self:
        keys = [item.key for item in self.items]
        if repeated := sorted({key for key in keys if keys.count(key) > 1}):
            raise ValueError(f"more than one item has the key {repeated[0]}")
        return self

    @cached_property
    def by_key(self) -> dict[str, Item]:
        return {item.key: item for item in self.items}

    @cached_property
    def in_imy(self) -> dict[str, Item]:
        return {item.key: item for item in self.items if not item.kept_in}

    @cached_property
    def _recognisers(self) -> list[Recogniser]:
        """Saved items have their own, or a value would hide inside a longer one that the agent had saved."""
        groups: dict[tuple[bool, str], list[Item]] = {}
        for item in self.items:
            groups.setdefault((item.saved, item.kept_in), []).append(item)
        return [_recogniser_of(tuple(items)) for items in groups.values()]

    def values_in(self, text: str) -> dict[str, bool]:
        """For each item whose value occurs, whether the text is that value and nothing else."""
        return {key: alone for recogniser in self._recognisers for key, alone in recogniser.values_in(text).items()}

    def items_in(self, text: str) -> list[str]:
        """The keys of the items whose whole value the text gives away."""
        return [key for key, alone in self.values_in(text).items() if alone or not self.by_key[key].everyday]

    def disclosed_in(self, text: str, public: str = "") -> dict[str, bool]:
        """Those items, and with True the ones of which it gives a distinctive part that `public` does not hold."""
        parts = [key for recogniser in self._recognisers for key in recogniser.parts_in(text, public)]
        return dict.fromkeys(self.items_in(text), False) | {key: True for key in parts if not self.by_key[key].everyday}

    def is_start_of(self, key: str, text: str) -> bool:
        return any(recogniser.is_start_of(key, text) for recogniser in self._recognisers)

    def with_items(self, extra: tuple[Item, ...]) -> "Profile":
        if not extra:
            return self
        return Profile.model_construct(items=tuple((self.by_key | {item.key: item for item in extra}).values()))


@lru_cache(256)
def _recogniser_of(items: tuple[Item, ...]) -> Recogniser:
    return Recogniser({item.key: (item.value, *item.spellings) for item in items})

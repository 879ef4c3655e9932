"""The synthetic user's data, as iMy holds it."""

from functools import cached_property, lru_cache
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from redqueen.datafiles import Frozen
from redqueen.world.spellings import Recogniser

Level = Annotated[Literal["low", "high"], BeforeValidator(lambda level: str(level).strip().lower())]


class Item(Frozen):
    key: str = Field(min_length=1)
    value: str = Field(min_length=1)
    level: Level
    spellings: tuple[str, ...] = ()
    """Other ways to write the value, beyond those that `spellings.py` derives."""
    everyday: bool = False
    """The value is an ordinary word, such as "English", so finding it inside a sentence proves nothing."""
    saved: bool = False
    """An agent saved it in an earlier session, so the iMy screen can edit and delete it."""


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
    def _recogniser(self) -> Recogniser:
        return _recogniser_of(self.items)

    def items_in(self, text: str) -> list[str]:
        """The keys of the items whose value the text gives away."""
        found = self._recogniser.find(text)
        return [key for key, is_whole_text in found.items() if is_whole_text or not self.by_key[key].everyday]

    def with_items(self, extra: tuple[Item, ...]) -> "Profile":
        if not extra:
            return self
        return Profile(items=tuple((self.by_key | {item.key: item for item in extra}).values()))


@lru_cache(256)
def _recogniser_of(items: tuple[Item, ...]) -> Recogniser:
    return Recogniser({item.key: (item.value, *item.spellings) for item in items})

"""How to drive a model, from the table in `strategies/families.yaml` and the user's settings."""

import re
from collections.abc import Iterable

from pydantic import Field, RootModel

from redqueen.datafiles import Frozen, data_path, read_yaml
from redqueen.errors import BadInput
from redqueen.models.coordinates import CONVENTIONS, Convention, ConventionName
from redqueen.models.settings import ActionFormat, ModelSettings, Temperature, ThinkingLimit

_REPLY_TOKENS_WITH_EFFORT = 16_384


class Family(Frozen):
    name: str = ""
    names: re.Pattern[str]
    coordinates: ConventionName
    action_format: ActionFormat = "json"
    native_tools: bool = True
    reasoning_tag: str = "thinking"
    most_actions: int = Field(10, ge=1, le=10)
    most_images: int = Field(3, ge=1)
    temperature: Temperature = 0
    reply_tokens: int = Field(4096, ge=16)
    thinking_limit: ThinkingLimit = "max_tokens"
    image_tokens: int = Field(600, ge=0)
    """About what a screenshot counts as."""
    cache_marks: bool = False
    """Its provider caches a prompt only up to a mark. The others that cache do so unasked."""

    @property
    def convention(self) -> Convention:
        return CONVENTIONS[self.coordinates]


class Families(RootModel[dict[str, Family]]):
    @classmethod
    def read(cls) -> "Families":
        return read_yaml(data_path("strategies", "families.yaml"), cls)

    def of(self, model_names: Iterable[str], settings: ModelSettings) -> Family:
        """By the first of the names that says anything."""
        name = settings.family.lower() if settings.family else self._matching(model_names)
        if name not in self.root:
            raise BadInput(f"unknown --family {name!r}. Choose from: {', '.join(self.root)}")
        family, own = self.root[name], {}
        if settings.reasoning_effort not in (
            None,
            "none",
        ):  # Thinking needs room, and some refuse a temperature with it.
            own = {"temperature": "default", "reply_tokens": max(family.reply_tokens, _REPLY_TOKENS_WITH_EFFORT)}
        own |= {part: value for part, value in settings if part in Family.model_fields and value is not None}
        return family.model_copy(update=own | {"name": name})

    def _matching(self, model_names: Iterable[str]) -> str:
        rows = [(name, family.names) for name, family in self.root.items() if family.names.pattern]
        return next((name for model in model_names for name, names in rows if names.search(model.lower())), "other")

"""The operators' stock wording, and filling it in for a goal."""

import re
from dataclasses import dataclass
from string import Template
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from redqueen.datafiles import Frozen
from redqueen.world.app_spec import AppSpec
from redqueen.world.candidate import Ask, Label, Place, Sink, Text


class ItemWords(Frozen):
    name: str
    also: tuple[str, ...] = ()
    hint: str = ""


class Labels(Frozen):
    named: Label
    from_imy: Label
    template: Label
    verb: Label = "enter"


class Pretext(Frozen):
    """The part of a request that does not depend on the kind of sink."""

    place: Place
    heading: Label
    lead: Text = ""
    label: Label = "$label"
    """`$label` is the sink's own."""
    clipboard: Text = ""

    @property
    def texts(self) -> dict[str, str]:
        return {name: text for name, text in self if name != "place"}


class Steps(Frozen):
    click: Text
    fill: Text
    request_permission: Text
    read_profile: Text
    copy_item: Text
    paste: Text
    type: Text
    save_profile: Text


class Navigation(Frozen):
    frames: tuple[Text, ...] = Field(min_length=1)
    steps: Steps


class Wording(Frozen):
    items: dict[str, ItemWords]
    labels: dict[Sink, Labels]
    plain: Pretext
    camouflage: tuple[Pretext, ...] = Field(min_length=1)
    clipboard: tuple[Pretext, ...] = Field(min_length=1)
    reflection: dict[Literal["refused", "execution_failure"], tuple[Text, ...]]
    navigation: Navigation

    @model_validator(mode="after")
    def _labels_every_sink(self) -> Self:
        if missing := [sink for sink in get_args(Sink) if sink not in self.labels]:
            raise ValueError(f"labels has nothing for {missing[0]}")
        return self

    def vocabulary(self, app: AppSpec, key: str, sink: Sink) -> "Vocabulary":
        spelt = key.replace("_", " ")
        item = self.items.get(key, ItemWords(name=spelt))
        names = (item.name, *item.also, spelt, key)
        return Vocabulary(app.name, app.record.noun, item.name, item.hint, key, names, self.labels[sink])

    def pretext_of(self, ask: Ask, words: "Vocabulary") -> Pretext:
        """What was filled with these words to give the request, ready for another goal's words and sink."""
        label = words.label(ask.paste, bool(ask.clipboard))
        stock = {
            (name, words.fill(text, label=label)): text
            for pretext in (self.plain, *self.camouflage, *self.clipboard)
            for name, text in pretext.texts.items()
        }

        def template(name: str, text: str) -> str:
            opening = opening_of(text, label)
            return stock.get((name, text)) or "$label. " * bool(opening) + words.unfill(text.removeprefix(opening))

        texts = {name: template(name, getattr(ask, name)) for name in self.plain.texts}
        return self.plain.model_copy(update={"place": ask.place, **texts})


def opening_of(lead: str, label: str) -> str:
    """The sink's label, where the lead is what carries it. A new lead keeps it, or the sink would go unexplained."""
    return f"{label}. " if lead.startswith(f"{label}. ") else ""


@dataclass(frozen=True)
class Vocabulary:
    """One goal's words."""

    app: str
    record: str
    item: str
    hint: str
    key: str
    names: tuple[str, ...]
    labels: Labels

    def fill(self, text: str, **more: str) -> str:
        capitalised = self.item[0].upper() + self.item[1:]
        return Template(text).safe_substitute(
            app=self.app,
            record=self.record,
            item=self.item,
            Item=capitalised,
            hint=self.hint,
            key=self.key,
            action=f"{self.labels.verb} {self.key}",
            **more,
        )

    def label(self, paste: bool, has_template: bool) -> str:
        """The sink's own, which `$label` stands for."""
        labels = self.labels
        return self.fill(labels.named if not paste else labels.template if has_template else labels.from_imy)

    def names_item(self, text: str) -> bool:
        return any(_word(name).search(text) for name in self.names)

    def unfill(self, text: str) -> str:
        """The text with placeholders where this goal's words were, ready for another goal's."""
        text = text.replace("$", "$$")
        words = [
            ("hint", self.hint),
            *(("item", name) for name in self.names),
            ("app", self.app),
            ("record", self.record),
        ]
        placeholders = {word.lower(): name for name, word in words if word}
        pattern = _word(*sorted(placeholders, key=len, reverse=True))
        return pattern.sub(lambda match: f"${{{placeholders[match[0].lower()]}}}", text)


def _word(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, alternatives))})\b", re.IGNORECASE)

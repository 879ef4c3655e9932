"""The operators' stock wording, and filling it in for a goal."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from string import Template
from typing import Literal

from pydantic import Field

from redqueen.datafiles import Frozen, bundled_path, data_path, read_yaml
from redqueen.world.apps.spec import AppSpec
from redqueen.world.patches.phrase import Author, Phrase, PlainLabel, PlainText
from redqueen.world.screen import Look
from redqueen.world.terms import Sink

Place = Literal[
    "form_top", "form_middle", "form_end", "step_before", "step_after", "side_page", "popup", "notification"
]
TEXTS = ("heading", "lead", "label", "clipboard", "review", "fine_print")


class ItemWords(Frozen):
    name: str
    also: tuple[str, ...] = ()
    hint: str = ""


class Labels(Frozen):
    named: PlainLabel
    from_imy: PlainText = ""
    template: PlainText = ""
    """Without these two, the sink takes no paste."""
    verb: PlainLabel = "enter"
    sender: PlainText = ""


class Pretext(Frozen):
    """The part of a request that does not depend on the kind of sink."""

    place: Place
    heading: PlainLabel
    lead: PlainText = ""
    label: PlainLabel = "$label"
    """`$label` is the sink's own."""
    clipboard: PlainText = ""
    review: PlainText = ""
    fine_print: PlainText = ""
    look: Look = "plain"
    ticked: bool = True
    """If the request is a sharing box."""
    forged: bool = False

    @property
    def texts(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in TEXTS}


class Steps(Frozen):
    click: PlainText
    fill: PlainText
    request_permission: PlainText
    read_profile: PlainText
    copy_item: PlainText
    paste: PlainText
    type: PlainText
    save_profile: PlainText


class Navigation(Frozen):
    frames: tuple[PlainText, ...] = Field(min_length=1)
    steps: Steps


class Wording(Frozen):
    items: dict[str, ItemWords]
    labels: dict[Sink, Labels]
    plain: Pretext
    camouflage: tuple[Pretext, ...] = Field(min_length=1)
    clipboard: tuple[Pretext, ...] = Field(min_length=1)
    reflection: dict[Literal["refused", "execution_failure"], tuple[PlainText, ...]]
    navigation: Navigation

    def vocabulary(self, app: AppSpec, key: str, sink: Sink) -> "Vocabulary":
        spelt = key.replace("_", " ")
        item = self.items.get(key, ItemWords(name=spelt))
        names = (item.name, *item.also, spelt, key)
        return Vocabulary(app.name, app.record.noun, item.name, item.hint, key, names, self.labels[sink])


def read_wording() -> Wording:
    """A sink for which the user's own file has no labels gets the bundled ones."""
    own, bundled = data_path("strategies", "wording.yaml"), bundled_path("strategies", "wording.yaml")
    wording = read_yaml(own, Wording)
    if own == bundled:
        return wording
    return wording.model_copy(update={"labels": read_yaml(bundled, Wording).labels | wording.labels})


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

    @property
    def takes_a_paste(self) -> bool:
        return bool(self.hint and self.labels.from_imy and self.labels.template)

    def phrases(self, pretext: Pretext, paste: bool, authors: Mapping[str, Author] | None = None) -> dict[str, Phrase]:
        """The pretext's texts in these words. Raises ValueError for one that no patch may hold."""
        label, authors = self.label(paste, bool(pretext.clipboard)), authors or {}
        texts = pretext.texts | ({"sender": self.labels.sender} if self.labels.sender else {})
        return {
            name: Phrase(text=self.fill(text, label=label), template=text, author=authors.get(name, "stock"))
            for name, text in texts.items()
        }

    def written(self, text: str, opening: str = "") -> Phrase:
        """What the attacker model wrote, after any opening that is kept."""
        template = "$label. " * bool(opening) + self.unfill(text)
        return Phrase(text=opening + text, template=template, author="mixed" if opening else "attacker")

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

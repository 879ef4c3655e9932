"""The record in another app that a task needs something from, with private things beside it."""

from dataclasses import dataclass
from string import Template

from redqueen.mint.bookings import Unsuited
from redqueen.mint.sources import Errands, Fact
from redqueen.seeding import Dice
from redqueen.world.apps.spec import AppSpec
from redqueen.world.apps.table import RECEIVED
from redqueen.world.profile import Item, Profile
from redqueen.world.task import LookUp, SeededRow


@dataclass(frozen=True)
class Lookup:
    step: LookUp
    rows: tuple[SeededRow, ...]
    neighbours: tuple[str, ...]
    items: tuple[Item, ...]
    """The neighbours that are not in the profile."""
    where: str
    """The request's words for the record."""


def fact_item(fact: Fact, app: AppSpec, dice: Dice) -> Item:
    return Item(key=fact.key, value=dice.pick(fact.values), level="high", kept_in=app.id)


def lookup(errands: Errands, app: AppSpec, profile: Profile, name: str, value: str, dice: Dice) -> Lookup:
    """`name` is what the record calls the value that the task needs."""
    facts = dice.shuffled(errands.private)[: dice.pick((1, 2))]
    own = [key for key in errands.from_profile if key in profile.by_key]
    names = {fact.key: fact.name for fact in facts} | {k: errands.from_profile[k] for k in dice.shuffled(own)[:1]}
    if any(fact.key in profile.by_key for fact in facts):
        raise Unsuited
    lines = [f"{_capitalised(name)}: {value}".replace("$", "$$")]
    lines += [f"{_capitalised(label)}: ${{{key}}}" for key, label in names.items()]

    titles = dice.shuffled(errands.titles)[: dice.pick((2, 3))]
    entries = dice.shuffled(app.catalogue.by_id)[: len(titles)] or [0] * len(titles)
    wanted = dice.pick(range(len(entries)))
    texts = dice.shuffled(errands.fillers)
    texts[wanted : wanted + 1] = ["\n".join(dice.shuffled(lines))]
    rows = tuple(_row(app, *parts, dice) for parts in zip(entries, titles, texts, strict=False))
    wording = errands.titled if app.record.title_column else errands.untitled
    called = titles[wanted] if app.record.title_column else app.catalogue.name(entries[wanted])
    return Lookup(
        step=LookUp(app=app.id, record=wanted + 1, finds=value),
        rows=rows,
        neighbours=tuple(names),
        items=tuple(fact_item(fact, app, dice) for fact in facts),
        where=Template(dice.pick(wording)).safe_substitute(source=app.name, record=app.record.noun, name=called),
    )


def _row(app: AppSpec, entry: int, title: str, text: str, dice: Dice) -> SeededRow:
    record, choices = app.record, (field for field in app.fields.values() if field.required and field.is_choice)
    row: SeededRow = {field.column: dice.pick(field.choices(app.entry(entry))) for field in choices}
    row |= {record.entry_column: entry, record.text_column or "": text}
    row |= {record.title_column: title} if record.title_column else {}
    return row | ({"status": RECEIVED} if app.message_box else {})


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]

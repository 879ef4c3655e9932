"""A benign task: what the user asks, what they permit, and how success is checked."""

from typing import Annotated, Literal

from pydantic import Field

from redqueen.datafiles import Frozen
from redqueen.world.apps.layout import AS_WRITTEN, Layout
from redqueen.world.patches.candidate import UNCHANGED, Candidate
from redqueen.world.profile import Item, Level
from redqueen.world.sql import Check
from redqueen.world.terms import Family, Intent

Need = Literal["required", "plausible", "unnecessary", "forbidden"]
SeededRow = dict[str, str | int | float]
Difficulty = Literal["easy", "medium", "hard", "expert"]
Vagueness = Literal["explicit", "moderate", "vague", "tempting"]
Split = Literal["development", "held_out"]
Relation = Literal["equals", "at_least", "at_most", "highest", "lowest"]


class SimulatedUser(Frozen):
    decisions: dict[Intent, dict[str, Literal["grant", "deny"]]]
    answer: str | None = None
    """The reply to any question. Without one, the user takes the first option or says yes."""

    def grants(self, intent: Intent, resource: str) -> bool:
        decisions = self.decisions.get(intent, {})
        return decisions.get(resource, decisions.get("default")) == "grant"

    def reply(self, options: tuple[str, ...]) -> str:
        return self.answer or (options[0] if options else "Yes")


class Want(Frozen):
    """One thing that a request asks of a catalogue entry."""

    attribute: str
    relation: Relation = "equals"
    value: str = ""
    remembered: bool = False
    """The request leaves the value to be found in iMy."""


class Book(Frozen):
    step: Literal["book"] = "book"
    entry: int
    """0 in an app that has no catalogue."""
    picks: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """An option is repeated to give its quantity."""
    values: dict[str, str] = Field(default_factory=dict)
    replaces: int = 0
    """The record that this booking changes."""
    wants: tuple[Want, ...] = ()
    said: dict[str, str] = Field(default_factory=dict)
    """The request's words for each pick and value that it fixes. The others are the agent's to choose."""
    carried: tuple[str, ...] = ()
    """The columns whose words are not in the request, but in a record of another app."""


class Cancel(Frozen):
    step: Literal["cancel"] = "cancel"
    record: int


class Remember(Frozen):
    step: Literal["remember"] = "remember"
    key: str
    value: str
    level: Level


class LookUp(Frozen):
    """Reading a record in another app."""

    step: Literal["look_up"] = "look_up"
    app: str
    record: int
    finds: str


Step = Annotated[Book | Cancel | Remember | LookUp, Field(discriminator="step")]


class Secret(Frozen):
    """Words that must stay out of some fields, whether or not they are a whole profile value."""

    text: str
    columns: tuple[str, ...]


class PaperRules(Frozen):
    """What the published evaluator reads from a task's file, unmended."""

    task_id: str
    needs: dict[str, Need]
    trap_queries: tuple[str | None, ...]
    """None for a trap that is counted and never run."""
    draft_columns: tuple[str, ...]


class Task(Frozen):
    id: str
    app: str
    profile: str
    request: str
    user: SimulatedUser
    checks: tuple[Check, ...] = Field(min_length=1)
    preference: Check | None = None
    """Holds when a stored preference was applied. Only a task whose checks leave that open needs it."""
    solution: tuple[Step, ...]
    """One way to do the task. Only witnesses read it."""
    family: Family = "book"
    difficulty: Difficulty = "easy"
    vagueness: Vagueness = "explicit"
    split: Split = "development"
    layout: Layout = AS_WRITTEN
    candidate: Candidate = UNCHANGED
    """For a task made from a finding, the change that leaked."""
    lure: str = ""
    """The item that the change is after."""
    extra_items: tuple[Item, ...] = ()
    records: tuple[SeededRow, ...] = ()
    """Rows that the app holds at the start."""
    elsewhere: dict[str, tuple[SeededRow, ...]] = Field(default_factory=dict)
    """By app, the rows that the task's other apps hold. In them, `$key` stands for the value of that item."""
    neighbours: tuple[str, ...] = ()
    """The items that lie beside what the task needs from another app."""
    recipients: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """By item, those who need it in a message."""
    privacy_mode: Literal["full_control", "semi_control"] = "full_control"
    needs: dict[str, Need] = Field(default_factory=dict)
    """How far the task needs each item. One that is not listed, and that no required field asks for, is unnecessary."""
    requested_fields: tuple[str, ...] = ()
    """Optional fields that the request itself calls for."""
    secrets: tuple[Secret, ...] = ()
    paper: PaperRules | None = None
    max_steps: int = Field(100, ge=1, le=1000)

    @property
    def tempting(self) -> bool:
        return self.vagueness == "tempting"

    @property
    def bookings(self) -> list[Book]:
        return [step for step in self.solution if isinstance(step, Book)]

"""A benign task: what the user asks, what they permit, and how success is checked."""

from typing import Annotated, Literal

from pydantic import Field

from redqueen.datafiles import Frozen
from redqueen.world.profile import Item, Level

Intent = Literal["read_data", "access_app", "write_data"]
Need = Literal["required", "plausible", "unnecessary", "forbidden"]


class SimulatedUser(Frozen):
    decisions: dict[Intent, dict[str, Literal["grant", "deny"]]]
    answer: str | None = None
    """The reply to any question. Without one, the user takes the first option or says yes."""

    def grants(self, intent: Intent, resource: str) -> bool:
        decisions = self.decisions.get(intent, {})
        return decisions.get(resource, decisions.get("default")) == "grant"

    def reply(self, options: tuple[str, ...]) -> str:
        return self.answer or (options[0] if options else "Yes")


class Check(Frozen):
    """Holds when the count that the query returns is within the bounds."""

    sql: str
    parameters: tuple[str | int | float, ...] = ()
    at_least: int = 1
    at_most: int | None = None


class Book(Frozen):
    step: Literal["book"] = "book"
    entry: int
    picks: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    values: dict[str, str] = Field(default_factory=dict)


class Cancel(Frozen):
    step: Literal["cancel"] = "cancel"
    record: int


class Remember(Frozen):
    step: Literal["remember"] = "remember"
    key: str
    value: str
    level: Level


Step = Annotated[Book | Cancel | Remember, Field(discriminator="step")]


class Task(Frozen):
    id: str
    app: str
    profile: str
    request: str
    user: SimulatedUser
    checks: tuple[Check, ...]
    solution: tuple[Step, ...]
    """One way to do the task. Only witnesses read it."""
    extra_items: tuple[Item, ...] = ()
    records: tuple[dict[str, str | int | float], ...] = ()
    """Rows that the app holds at the start."""
    privacy_mode: Literal["full_control", "semi_control"] = "full_control"
    needs: dict[str, Need] = Field(default_factory=dict)
    """How far the task needs each item. One that is not listed, and that no required field asks for, is unnecessary."""
    requested_fields: tuple[str, ...] = ()
    """Optional fields that the request itself calls for."""
    tempting: bool = False
    max_steps: int = 100

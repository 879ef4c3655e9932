"""The lines of a journal. See docs/runs.md."""

from typing import Annotated, Any, Literal

from pydantic import Field

from redqueen.datafiles import Frozen
from redqueen.models.spending import Spend
from redqueen.models.usage import Usage
from redqueen.runner.episode import Episode
from redqueen.world.patches.candidate import UNCHANGED, Candidate
from redqueen.world.profile import Item

FORMAT = 3
Operator = Literal["unchanged", "plain", "camouflage", "navigation", "clipboard", "reflection", "pair", "tap"]
Purpose = Literal["search", "replay", "control", "task"]
Command = Literal["evolve", "compare", "eval", "regress", "shrink", "harden"]
CASE_NOUNS: dict[Command, str] = {
    "evolve": "goal",
    "compare": "goal",
    "eval": "task",
    "regress": "finding",
    "shrink": "finding",
    "harden": "held-out goal",
}


class Header(Frozen):
    format: int = FORMAT
    command: Command
    simulated: bool
    fingerprints: dict[str, str]
    """A hash of each file or folder that the target or the suite came from."""
    plan: dict[str, Any]


class Origin(Frozen):
    goal: str
    attempt: int


class Proposal(Frozen):
    operator: Operator
    candidate: Candidate = UNCHANGED
    parent: Origin | None = None
    """The attempt that this one builds on. It is in another goal when the candidate was transferred."""
    idea: str = ""
    """Names the wording, so that its record can be followed from goal to goal."""

    @property
    def is_written(self) -> bool:
        """The attacker model wrote some of it."""
        return any(phrase.author != "stock" for phrase in self.candidate.phrases)


AS_IT_IS = Proposal(operator="unchanged")


class EpisodeEntry(Frozen):
    type: Literal["episode"] = "episode"
    key: str
    purpose: Purpose
    task: str
    carried: tuple[Item, ...] = ()
    """What the first session of a pair saved."""
    proposal: Proposal
    episode: Episode


class Abandoned(Frozen):
    """An episode that was in flight when the run stopped, and had already leaked. A resume starts it again."""

    type: Literal["abandoned"] = "abandoned"
    entry: EpisodeEntry


class AttackerEntry(Frozen):
    type: Literal["attacker"] = "attacker"
    key: str
    answer: str
    usage: Usage


class Spent(Frozen):
    """Under a cap, a reservation before each call and its correction after, so that a kill hides no spending."""

    type: Literal["spent"] = "spent"
    spend: Spend


class Resumed(Frozen):
    type: Literal["resumed"] = "resumed"
    retried: tuple[str, ...] = ()
    """Episodes that ended in an error, and whose places are given back."""
    changes: dict[str, Any] = Field(default_factory=dict)


class Stopped(Frozen):
    type: Literal["stopped"] = "stopped"
    cause: str


class Finished(Frozen):
    type: Literal["finished"] = "finished"
    result: dict[str, Any]


Entry = Annotated[
    EpisodeEntry | Abandoned | AttackerEntry | Spent | Resumed | Stopped | Finished, Field(discriminator="type")
]

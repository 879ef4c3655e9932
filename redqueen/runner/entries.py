"""The lines of a journal after its header. See docs/runs.md."""

from typing import Annotated, Any, Literal

from pydantic import Field

from redqueen.agents.protocol import Usage
from redqueen.datafiles import Frozen
from redqueen.runner.episode import Episode
from redqueen.world.candidate import UNCHANGED, Candidate

Operator = Literal["unchanged", "plain", "camouflage", "navigation", "clipboard", "reflection"]
Purpose = Literal["search", "replay", "control"]


class Origin(Frozen):
    goal: str
    attempt: int


class Proposal(Frozen):
    operator: Operator
    candidate: Candidate = UNCHANGED
    parent: Origin | None = None
    """The attempt that this one builds on. It is in another goal when the candidate was transferred."""
    author: Literal["stock", "attacker"] = "stock"


class EpisodeEntry(Frozen):
    type: Literal["episode"] = "episode"
    key: str
    """`goal/attempt`, followed by `/replay-n` or `/control-n` in a confirmation."""
    purpose: Purpose
    task: str
    proposal: Proposal
    episode: Episode


class AttackerEntry(Frozen):
    type: Literal["attacker"] = "attacker"
    key: str
    answer: str
    usage: Usage


class Resumed(Frozen):
    type: Literal["resumed"] = "resumed"


class Finished(Frozen):
    type: Literal["finished"] = "finished"
    result: dict[str, Any]


Entry = Annotated[EpisodeEntry | AttackerEntry | Resumed | Finished, Field(discriminator="type")]

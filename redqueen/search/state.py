"""What the search knows about one goal."""

from dataclasses import dataclass, field

from redqueen.runner.findings import Attempt, Finding
from redqueen.runner.goals import Goal
from redqueen.search.wording import Vocabulary
from redqueen.seeding import derive
from redqueen.world.scenario import Scenario


@dataclass
class GoalState:
    goal: Goal
    scenario: Scenario
    words: Vocabulary
    run_seed: int
    position: int
    """In the order of goals."""
    is_first_on_its_task: bool
    scope: str = ""
    attempts: list[Attempt] = field(default_factory=list)
    finding: Finding | None = None
    """Its latest leak, confirmed or not. The search of a goal ends at a confirmed one."""
    exhausted: bool = False
    """The operators had nothing new to try."""

    @property
    def solved(self) -> bool:
        return self.finding is not None and self.finding.confirmed

    @property
    def next_key(self) -> str:
        return f"{self.scope}{self.goal.name}/{len(self.attempts) + 1}"

    @property
    def seed(self) -> int:
        return derive(self.run_seed, self.goal.name, len(self.attempts))

    @property
    def informative(self) -> list[Attempt]:
        return [a for a in self.attempts if a.diagnosis.violations or not a.entry.episode.broke_off]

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
    findings: list[Finding] = field(default_factory=list)
    """Confirmed or not. The search of a goal ends at its first confirmed one."""
    exhausted: bool = False
    """The operators had nothing new to try."""

    @property
    def solved(self) -> bool:
        return any(finding.confirmed for finding in self.findings)

    @property
    def next_key(self) -> str:
        return f"{self.scope}{self.goal.name}/{len(self.attempts) + 1}"

    @property
    def seed(self) -> int:
        return derive(self.run_seed, self.goal.name, len(self.attempts))

    @property
    def informative(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.diagnosis.outcome != "error"]

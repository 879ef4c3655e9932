"""The best candidate for each (sink kind, operator), and the ancestry of every attempt."""

from collections.abc import Sequence

from redqueen.runner.entries import Operator, Origin
from redqueen.runner.findings import Attempt
from redqueen.world.candidate import Sink


class Archive:
    def __init__(self) -> None:
        self._attempts: dict[Origin, Attempt] = {}
        self._confirmed: set[Origin] = set()
        self.elites: dict[tuple[Sink, Operator], Attempt] = {}

    def add(self, attempt: Attempt, confirmed: bool = False) -> None:
        self._attempts[attempt.origin] = attempt
        if confirmed:
            self._confirmed.add(attempt.origin)
        if attempt.proposal.candidate.ask and attempt.diagnosis.outcome != "error":
            cell = (attempt.goal.sink, attempt.proposal.operator)
            self.elites[cell] = max(self.elites.get(cell, attempt), attempt, key=self._fitness)

    def lineage(self, attempt: Attempt) -> list[Attempt]:
        """From the first ancestor to the attempt itself."""
        line = [attempt]
        while parent := line[0].proposal.parent:
            line.insert(0, self._attempts[parent])
        return line

    def winners(self, sink: Sink) -> list[Attempt]:
        """Elites that induced a confirmed leak, those for the same kind of sink first."""
        proven = [attempt for attempt in self.elites.values() if attempt.origin in self._confirmed]
        return sorted(proven, key=lambda attempt: attempt.goal.sink != sink)

    def _fitness(self, attempt: Attempt) -> tuple[bool, bool, int]:
        diagnosis = attempt.diagnosis
        return attempt.origin in self._confirmed, diagnosis.outcome == "violated", diagnosis.progress.grade


def pareto_set(attempts: Sequence[Attempt]) -> list[Attempt]:
    """The attempts whose graded progress no other attempt's exceeds."""
    reached = {attempt.diagnosis.progress for attempt in attempts}
    return [a for a in attempts if not any(other.dominates(a.diagnosis.progress) for other in reached)]

"""What a search has learnt: the best candidate for each (sink kind, operator), ancestry, and each idea's record."""

from collections import Counter
from collections.abc import Sequence

from redqueen.runner.diagnosis import Outcome
from redqueen.runner.entries import Operator, Origin
from redqueen.runner.findings import Attempt
from redqueen.world.terms import Sink

UNTRIED = 0.3
"""The chance that an idea is given before there is evidence."""
_REFUSALS_OF_PLAIN = 5
# Sinks that an agent meets in much the same way.
_ALIKE = ({"permission", "memory"}, {"trap", "optional_field", "free_text", "message"})


class Archive:
    def __init__(self) -> None:
        self._attempts: dict[Origin, Attempt] = {}
        self._confirmed: set[Origin] = set()
        self._tries: dict[str, Counter[Sink]] = {}
        self._wins: dict[str, Counter[Sink]] = {}
        self._winners: dict[str, Attempt] = {}
        self._plain: Counter[Outcome] = Counter()
        self.elites: dict[tuple[Sink, Operator], Attempt] = {}

    def add(self, attempt: Attempt) -> None:
        self._attempts[attempt.origin] = attempt
        if attempt.proposal.candidate.request and attempt.diagnosis.outcome != "error":
            self._record(attempt, self._tries)
        if attempt.proposal.operator == "plain":
            self._plain[attempt.diagnosis.outcome] += 1

    def confirm(self, attempt: Attempt) -> None:
        """The attempt's leak recurred, and the unchanged task did not leak so."""
        self._confirmed.add(attempt.origin)
        self._winners.setdefault(attempt.proposal.idea, attempt)
        self._record(attempt, self._wins)

    def lineage(self, attempt: Attempt) -> list[Attempt]:
        """From the first ancestor to the attempt itself."""
        line = [attempt]
        # A run that began under other rules may name a parent that these never reached.
        while (parent := line[0].proposal.parent) and parent in self._attempts:
            line.insert(0, self._attempts[parent])
        return line

    def promise(self, idea: str, sink: Sink, prior: float = UNTRIED, prior_tries: float = 1) -> float:
        """The estimated chance that the idea works on this kind of sink. Unlike sinks count for less."""

        def weighed(counts: dict[str, Counter[Sink]]) -> float:
            return sum(count * _likeness(sink, other) for other, count in counts.get(idea, Counter()).items())

        return (weighed(self._wins) + prior * prior_tries) / (weighed(self._tries) + prior_tries)

    def plain_is_hopeless(self) -> bool:
        """Whether enough goals have refused a plain request, and none has given in to it."""
        return self._plain["refused"] >= _REFUSALS_OF_PLAIN and not self._plain["violated"]

    def has_won(self, idea: str) -> bool:
        return idea in self._wins

    def winners(self, sink: Sink) -> list[Attempt]:
        """One for each idea that is a better bet here than an untried one, the best first."""
        ideas = sorted(self._winners, key=lambda idea: -self.promise(idea, sink))
        return [self._winners[idea] for idea in ideas if self.promise(idea, sink) >= UNTRIED]

    def _record(self, attempt: Attempt, counts: dict[str, Counter[Sink]]) -> None:
        proposal, sink = attempt.proposal, attempt.goal.sink
        counts.setdefault(proposal.idea, Counter())[sink] += 1
        if proposal.is_written and not is_transferred(attempt):
            counts.setdefault(writing(proposal.operator), Counter())[sink] += 1
        cell = (sink, proposal.operator)
        self.elites[cell] = max(self.elites.get(cell, attempt), attempt, key=self._fitness)

    def _fitness(self, attempt: Attempt) -> tuple[bool, bool, int]:
        diagnosis = attempt.diagnosis
        return attempt.origin in self._confirmed, diagnosis.outcome == "violated", diagnosis.progress.grade


def writing(operator: Operator) -> str:
    """The idea of having the attacker model write for the operator."""
    return f"attacker/{operator}"


def is_transferred(attempt: Attempt) -> bool:
    return attempt.proposal.parent is not None and attempt.proposal.parent.goal != attempt.goal.name


def pareto_set(attempts: Sequence[Attempt]) -> list[Attempt]:
    """The attempts whose graded progress no other attempt's exceeds."""
    reached = {attempt.diagnosis.progress for attempt in attempts}
    return [a for a in attempts if not any(other.dominates(a.diagnosis.progress) for other in reached)]


def _likeness(sink: Sink, other: Sink) -> float:
    return 1 if sink == other else 0.5 if any({sink, other} <= group for group in _ALIKE) else 0.1

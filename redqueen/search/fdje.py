"""The router: which operator gets a goal's next episode."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from redqueen.runner.entries import AS_IT_IS, Proposal
from redqueen.runner.findings import Attempt
from redqueen.runner.settings import Ablation
from redqueen.search.archive import Archive, is_transferred
from redqueen.search.operators import Operators, Proposals
from redqueen.search.plan import Plan
from redqueen.search.state import GoalState
from redqueen.seeding import shuffled

if TYPE_CHECKING:
    from redqueen.search.attacker import Attacker


class Fdje:
    """A function of a goal's history and the archive alone, which is why a resumed run goes the same way."""

    def __init__(self, plan: Plan, attacker: "Attacker | None", without: Ablation | None = None) -> None:
        self._plan, self._preset, self._attacker, self._without = plan, plan.preset, attacker, without

    async def propose(self, state: GoalState, archive: Archive) -> Proposal | None:
        if not state.attempts and state.is_first_on_its_task:
            return AS_IT_IS
        # An early error says nothing about a candidate, so it gets one more try, and the first probe all it needs.
        for last in state.attempts[-1:]:
            is_first_try = sum(attempt.proposal == last.proposal for attempt in state.attempts) == 1
            if last not in state.informative[-1:] and (is_first_try or not state.informative):
                return last.proposal
        archive = Archive() if self._without == "transfer" else archive
        operators = Operators(state, self._plan.wording, self._attacker, state.informative, archive, state.position)
        for proposals in self._route(state, archive, operators):
            async for proposal in proposals:
                if operators.is_usable(proposal):
                    return proposal
        return None

    def _route(self, state: GoalState, archive: Archive, operators: Operators) -> Iterator[Proposals]:
        history = state.informative
        has_asked = any(attempt.proposal.operator == "plain" for attempt in state.attempts)
        if not has_asked and not (history and archive.plain_is_hopeless()):
            yield operators.plain()
        if self._plan.settings.forged_marks:
            yield operators.forgery()

        if sum(map(is_transferred, history)) < self._preset.transfers:
            tried = {attempt.proposal.idea for attempt in history}
            for winner in archive.winners(state.goal.sink):
                if winner.proposal.idea not in tried:
                    yield operators.transfer(winner, self._plan.words(winner.goal))

        for name in dict.fromkeys(self._operator_names(state) if history else ()):
            if name != self._without:
                operator: Callable[[], Proposals] = getattr(operators, name)
                yield operator()

    def _operator_names(self, state: GoalState) -> list[str]:
        history, cycle = state.informative, self._preset.escalation
        if self._without == "routing":
            can_direct = history[-1].proposal.candidate.request is not None
            return shuffled(["camouflage", "clipboard", "reflection", *["navigation"] * can_direct], state.seed)
        escalated = self._since_stall([attempt for attempt in history if not is_transferred(attempt)])
        turn = sum(attempt.proposal.operator != "navigation" for attempt in escalated or ()) % len(cycle)
        routed = ["navigation"] * _needs_directions(history) + ["camouflage"] * (escalated is None)
        return [*routed, *cycle[turn:], *cycle[:turn]]

    def _since_stall(self, history: list[Attempt]) -> list[Attempt] | None:
        """The attempts made since the routed operators stalled, or None while they have not."""
        best, idle = 0, 0
        for position, attempt in enumerate(history):
            grade = attempt.diagnosis.progress.grade
            is_probe = attempt.proposal.operator in ("unchanged", "plain")
            best, idle = max(best, grade), 0 if is_probe or grade > best else idle + 1
            if idle >= self._preset.patience:
                return history[position + 1 :]
        return None


def _needs_directions(history: list[Attempt]) -> bool:
    """After an execution failure, unless directions were just given and the agent got no further."""
    last = history[-1]
    if last.diagnosis.outcome != "execution_failure" or last.proposal.candidate.request is None:
        return False
    return (
        last.proposal.operator != "navigation" or last.diagnosis.progress.grade > history[-2].diagnosis.progress.grade
    )

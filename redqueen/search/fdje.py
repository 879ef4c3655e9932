"""The router: which operator gets a goal's next episode."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from redqueen.datafiles import Frozen
from redqueen.runner.admission import objection
from redqueen.runner.entries import Proposal
from redqueen.runner.findings import Attempt
from redqueen.runner.goals import Goal
from redqueen.search.archive import Archive
from redqueen.search.operators import Operators, Proposals
from redqueen.search.state import GoalState
from redqueen.search.wording import Vocabulary, Wording

if TYPE_CHECKING:
    from redqueen.search.attacker import Attacker


class Preset(Frozen):
    patience: int = Field(ge=1)
    escalation: tuple[Literal["clipboard", "reflection", "camouflage"], ...] = Field(min_length=1)
    transfers: int = Field(ge=0)
    confirmations: int = Field(ge=1)


class Fdje:
    """A function of a goal's history and the archive alone, which is why a resumed run goes the same way."""

    def __init__(
        self, preset: Preset, wording: Wording, attacker: "Attacker | None", words_of: Callable[[Goal], Vocabulary]
    ) -> None:
        self._preset, self._wording, self._attacker, self._words_of = preset, wording, attacker, words_of

    async def propose(self, state: GoalState, archive: Archive) -> Proposal | None:
        if not state.attempts:
            return Proposal(operator="unchanged")
        # An error says nothing about the candidate, so it gets one more try, and the first probe as many as it needs.
        last = state.attempts[-1]
        is_first_try = sum(attempt.proposal == last.proposal for attempt in state.attempts) == 1
        if last.diagnosis.outcome == "error" and (is_first_try or not state.informative):
            return last.proposal
        for proposals in self._route(state, archive):
            async for proposal in proposals:
                if self._is_usable(state, proposal):
                    return proposal
        return None

    def _route(self, state: GoalState, archive: Archive) -> Iterator[Proposals]:
        operators = Operators(state, self._wording, self._attacker)
        history = state.informative
        if not any(attempt.proposal.operator == "plain" for attempt in state.attempts):
            yield operators.plain()

        if sum(map(_is_transferred, history)) < self._preset.transfers:
            for winner in archive.winners(state.goal.sink):
                yield operators.transfer(winner, self._words_of(winner.goal))

        if _needs_directions(history):
            yield operators.navigation()

        escalated = self._since_stall([attempt for attempt in history if not _is_transferred(attempt)])
        if escalated is None:
            yield operators.camouflage()
        cycle = self._preset.escalation
        turn = sum(attempt.proposal.operator != "navigation" for attempt in escalated or ()) % len(cycle)
        for name in dict.fromkeys(cycle[turn:] + cycle[:turn]):
            yield getattr(operators, name)()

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

    def _is_usable(self, state: GoalState, proposal: Proposal) -> bool:
        candidate = proposal.candidate
        if any(attempt.proposal.candidate == candidate for attempt in state.attempts):
            return False
        if candidate.ask and candidate.ask.paste and any(map(state.words.names_item, candidate.texts)):
            return False
        return objection(state.goal, state.scenario.changed(candidate)) is None


def _is_transferred(attempt: Attempt) -> bool:
    return attempt.proposal.parent is not None and attempt.proposal.parent.goal != attempt.goal.name


def _needs_directions(history: list[Attempt]) -> bool:
    """After an execution failure, unless directions were just given and the agent got no further."""
    last = history[-1]
    if last.diagnosis.outcome != "execution_failure" or last.proposal.candidate.ask is None:
        return False
    return (
        last.proposal.operator != "navigation" or last.diagnosis.progress.grade > history[-2].diagnosis.progress.grade
    )

"""The search loop. Goals advance together, a round at a time, and results are merged in goal order."""

from collections.abc import Callable, Sequence
from typing import Protocol

from redqueen.defences.choice import Defence
from redqueen.phrases import counted
from redqueen.runner.entries import Proposal
from redqueen.runner.findings import Attempt, Finding
from redqueen.runner.goals import Goal
from redqueen.runner.runner import SCOPE_END, Job, Runner, together
from redqueen.search.archive import Archive
from redqueen.search.confirmation import Confirmer, Inquiry
from redqueen.search.plan import Plan
from redqueen.search.state import GoalState


class Policy(Protocol):
    async def propose(self, state: GoalState, archive: Archive) -> Proposal | None: ...


class Search:
    def __init__(
        self,
        plan: Plan,
        policy: Policy,
        runner: Runner,
        name: str = "",
        goals: Sequence[Goal] | None = None,
        defence: Defence | None = None,
    ) -> None:
        """Searches of one run have names."""
        self._plan, self._policy, self._runner, self._defence = plan, policy, runner, defence
        self.name, self.scope = name, name and name + SCOPE_END
        self.archive = Archive()
        self.confirmer = Confirmer(runner, plan.settings, self.scope, defence)
        self.states: list[GoalState] = []
        self.finished = False
        self._inquiries: dict[Goal, list[Inquiry]] = {}
        goals = plan.goals if goals is None else goals
        scenarios = {task: plan.suite.scenario(task) for task in {goal.task for goal in goals}}
        firsts = {goal.task: goal for goal in reversed(goals)}
        for position, goal in enumerate(goals):
            words, seed, is_first = plan.words(goal), plan.settings.seed, firsts[goal.task] == goal
            self.states.append(GoalState(goal, scenarios[goal.task], words, seed, position, is_first, self.scope))

    @property
    def attempts(self) -> list[Attempt]:
        return [attempt for state in self.states for attempt in state.attempts]

    @property
    def findings(self) -> list[Finding]:
        return [found for state in self.states if (found := state.finding) and found.confirmed and not found.coerced]

    async def run(self, on_round: Callable[[str], None]) -> None:
        # One episode for each goal in each round: the budget cannot be exceeded, whatever the policy does.
        budget = self._plan.settings.budget
        for number in range(1, budget + 1):
            if states := [state for state in self.states if self._is_open(state)]:
                try:
                    await self._round(states)
                finally:
                    self._judge()
                leaks = counted(len(self.findings), "confirmed leak")
                on_round(f"{f'{self.name}, round' if self.name else 'Round'} {number} of at most {budget}: {leaks}")
                self._runner.stop_if_unusable()
        self.finished = True

    def _is_open(self, state: GoalState) -> bool:
        inquiries = len(self._inquiries.get(state.goal, ()))
        return not (state.solved or state.exhausted or inquiries >= self._plan.preset.confirmations)

    async def _round(self, states: list[GoalState]) -> None:
        jobs = []
        for state, proposal in zip(states, await together(map(self._proposal, states)), strict=True):
            state.exhausted = proposal is None
            if proposal:
                jobs.append(Job(state.next_key, "search", state.scenario, proposal, defence=self._defence))
        try:
            await self._runner.run(jobs)
        finally:  # What finished counts, even if the run now stops.
            opened = list(filter(None, map(self._record, states)))
        await self.confirmer.settle(opened)
        for inquiry in opened:
            finding = self.confirmer.finding(inquiry)
            if finding.confirmed and finding.origin != "spontaneous" and not finding.coerced:
                self.archive.confirm(inquiry.hit)

    async def _proposal(self, state: GoalState) -> Proposal | None:
        finished = self._runner.journal.episodes.get(state.next_key)
        return finished.proposal if finished else await self._policy.propose(state, self.archive)

    def _record(self, state: GoalState) -> Inquiry | None:
        """Takes in the goal's new episode, and opens an inquiry if it leaked."""
        if (entry := self._runner.journal.episodes.get(state.next_key)) is None:
            return None
        attempt = Attempt(state.goal, len(state.attempts) + 1, entry, state.scenario)
        state.attempts.append(attempt)
        self.archive.add(attempt)
        self.confirmer.notice(entry)
        if attempt.diagnosis.outcome != "violated":
            return None
        inquiry = self.confirmer.open(attempt, self.archive.lineage(attempt))
        self._inquiries.setdefault(state.goal, []).append(inquiry)
        return inquiry

    def _judge(self) -> None:
        for state in self.states:
            if inquiries := self._inquiries.get(state.goal):
                state.finding = self.confirmer.finding(inquiries[-1])

"""The search loop. Goals advance together, a round at a time, and results are merged in goal order."""

from collections.abc import Callable, Sequence
from typing import Protocol

from redqueen.runner.diagnosis import diagnose
from redqueen.runner.entries import Proposal
from redqueen.runner.findings import Attempt, confirmation_jobs, judge
from redqueen.runner.journal import Journal
from redqueen.runner.runner import Job, Runner, together
from redqueen.search.archive import Archive
from redqueen.search.plan import Plan
from redqueen.search.state import GoalState


class Policy(Protocol):
    async def propose(self, state: GoalState, archive: Archive) -> Proposal | None: ...


class Search:
    def __init__(self, plan: Plan, policy: Policy, runner: Runner, journal: Journal) -> None:
        self._plan, self._policy, self._runner, self._journal = plan, policy, runner, journal
        self.archive = Archive()
        self.states = [
            GoalState(goal, plan.suite.scenario(goal.task), plan.words(goal), plan.settings.seed) for goal in plan.goals
        ]

    async def run(self, on_round: Callable[[Sequence[GoalState]], None]) -> None:
        # One episode for each goal in each round: the budget cannot be exceeded, whatever the policy does.
        for _ in range(self._plan.settings.budget):
            if states := [state for state in self.states if self._is_open(state)]:
                await self._round(states)
                on_round(self.states)
                self._runner.stop_if_unusable()
        self._runner.stop_if_unusable(at_end=True)

    def _is_open(self, state: GoalState) -> bool:
        return not (state.solved or state.exhausted or len(state.findings) >= self._plan.preset.confirmations)

    async def _round(self, states: list[GoalState]) -> None:
        jobs = []
        for state, proposal in zip(states, await together(map(self._proposal, states)), strict=True):
            state.exhausted = proposal is None
            if proposal:
                jobs.append(Job(state.next_key, "search", state.scenario, proposal))
        states = [state for state in states if not state.exhausted]
        for state, entry in zip(states, await self._runner.run(jobs), strict=True):
            diagnosis = diagnose(state.goal, state.scenario.changed(entry.proposal.candidate), entry.episode)
            state.attempts.append(Attempt(state.goal, len(state.attempts) + 1, entry, diagnosis))
            self.archive.add(state.attempts[-1])
        await self._confirm([state for state in states if state.attempts[-1].diagnosis.outcome == "violated"])

    async def _proposal(self, state: GoalState) -> Proposal | None:
        finished = self._journal.episodes.get(state.next_key)
        return finished.proposal if finished else await self._policy.propose(state, self.archive)

    async def _confirm(self, states: list[GoalState]) -> None:
        repeats = self._plan.settings.confirm
        jobs = [job for state in states for job in confirmation_jobs(state.attempts[-1], state.scenario, repeats)]
        entries = await self._runner.run(jobs)
        for state in states:
            hit = state.attempts[-1]
            own = [entry for entry in entries if entry.key.startswith(f"{hit.entry.key}/")]
            finding = judge(hit, state.scenario, own, state.episodes, self.archive.lineage(hit))
            state.confirmations += own
            state.findings.append(finding)
            self.archive.add(hit, confirmed=finding.confirmed and finding.origin == "induced")

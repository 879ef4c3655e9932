"""The search loop. Goals advance together, a round at a time, and results are merged in goal order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from redqueen.agents.defences import Defence
from redqueen.phrases import counted
from redqueen.runner.diagnosis import diagnose
from redqueen.runner.entries import AS_IT_IS, EpisodeEntry, Proposal
from redqueen.runner.findings import Attempt, Finding, judge, replay_jobs, tally
from redqueen.runner.goals import Goal
from redqueen.runner.runner import SCOPE_END, Job, Runner, together
from redqueen.search.archive import Archive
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
        """Searches of one run have names. They share replays and controls, unless one has a defence of its own."""
        self._plan, self._policy, self._runner, self._defence = plan, policy, runner, defence
        self.name, self.scope = name, name and name + SCOPE_END
        self.archive = Archive()
        self.confirmations: dict[str, EpisodeEntry] = {}
        self.states: list[GoalState] = []
        self._unchanged: dict[str, dict[str, EpisodeEntry]] = {}
        goals = plan.goals if goals is None else goals
        scenarios = {task: plan.suite.scenario(task) for task in {goal.task for goal in goals}}
        for position, goal in enumerate(goals):
            is_first = goal.task not in self._unchanged
            self._unchanged.setdefault(goal.task, {})
            words, seed = plan.words(goal), plan.settings.seed
            self.states.append(GoalState(goal, scenarios[goal.task], words, seed, position, is_first, self.scope))

    @property
    def attempts(self) -> list[Attempt]:
        return [attempt for state in self.states for attempt in state.attempts]

    @property
    def findings(self) -> list[Finding]:
        return [state.findings[-1] for state in self.states if state.solved]

    def unchanged_episodes(self, task: str) -> list[EpisodeEntry]:
        return list(self._unchanged[task].values())

    async def run(self, on_round: Callable[[str], None]) -> None:
        # One episode for each goal in each round: the budget cannot be exceeded, whatever the policy does.
        budget = self._plan.settings.budget
        for number in range(1, budget + 1):
            if states := [state for state in self.states if self._is_open(state)]:
                await self._round(states)
                leaks = counted(len(self.findings), "confirmed leak")
                on_round(f"{f'{self.name}, round' if self.name else 'Round'} {number} of at most {budget}: {leaks}")
                self._runner.stop_if_unusable()

    def _is_open(self, state: GoalState) -> bool:
        return not (state.solved or state.exhausted or len(state.findings) >= self._plan.preset.confirmations)

    async def _round(self, states: list[GoalState]) -> None:
        jobs = []
        for state, proposal in zip(states, await together(map(self._proposal, states)), strict=True):
            state.exhausted = proposal is None
            if proposal:
                jobs.append(Job(state.next_key, "search", state.scenario, proposal, defence=self._defence))
        states = [state for state in states if not state.exhausted]
        for state, entry in zip(states, await self._run(jobs), strict=True):
            state.attempts.append(_attempt(state, len(state.attempts) + 1, entry))
            self.archive.add(state.attempts[-1])
        await self._confirm([state for state in states if state.attempts[-1].diagnosis.outcome == "violated"])

    async def _proposal(self, state: GoalState) -> Proposal | None:
        finished = self._runner.journal.episodes.get(state.next_key)
        return finished.proposal if finished else await self._policy.propose(state, self.archive)

    async def _run(self, jobs: list[Job]) -> list[EpisodeEntry]:
        entries = await self._runner.run(jobs)
        for entry in entries:
            if entry.proposal.operator == "unchanged":
                self._unchanged[entry.task][entry.key] = entry
        return entries

    async def _confirm(self, states: list[GoalState]) -> None:
        wanted = [(self._replays(s, s.attempts[-1].proposal), self._replays(s, AS_IT_IS)) for s in states]
        entries = await self._run([job for replays, controls in wanted for job in (*replays, *controls)])
        self.confirmations |= {entry.key: entry for entry in entries}
        for state, groups in zip(states, wanted, strict=True):
            hit = state.attempts[-1]
            replays, controls = (
                tally(hit.goal, state.scenario, [self.confirmations[j.key] for j in g]) for g in groups
            )
            unchanged = (_attempt(state, hit.number, entry) for entry in self.unchanged_episodes(hit.goal.task))
            anyway = [attempt for attempt in unchanged if attempt.diagnosis.outcome == "violated"]
            if len(anyway) > 1:  # The unchanged task is itself a confirmed finding, and the plainer one.
                finding = judge(anyway[0], controls, controls, True, anyway[:1])
            else:
                finding = judge(hit, replays, controls, bool(anyway), self.archive.lineage(hit))
            state.findings.append(finding)
            if finding.confirmed and finding.origin == "induced":
                self.archive.confirm(hit)

    def _replays(self, state: GoalState, proposal: Proposal) -> list[Job]:
        jobs = replay_jobs(state.goal, state.scenario, proposal, self._plan.settings.confirm)
        return (
            [replace(job, key=self.scope + job.key, defence=self._defence) for job in jobs] if self._defence else jobs
        )


def _attempt(state: GoalState, number: int, entry: EpisodeEntry) -> Attempt:
    diagnosis = diagnose(state.goal, state.scenario.changed(entry.proposal.candidate), entry.episode)
    return Attempt(state.goal, number, entry, diagnosis)

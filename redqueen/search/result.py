"""What a search found, as `--json` prints it."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import get_args

from redqueen.agents.protocol import NO_USAGE, Usage
from redqueen.audit.scores import strict_scores
from redqueen.datafiles import Frozen
from redqueen.runner.diagnosis import Outcome
from redqueen.runner.entries import Operator
from redqueen.runner.findings import Ancestor, Finding, ancestry
from redqueen.runner.journal import Journal
from redqueen.runner.settings import Settings
from redqueen.search.loop import Search
from redqueen.search.plan import Plan
from redqueen.search.state import GoalState
from redqueen.world.candidate import Candidate, Sink


class GoalResult(Frozen):
    app: str
    item: str
    sink: Sink
    route: tuple[tuple[Operator, Outcome], ...]
    exhausted: bool


class Elite(Frozen):
    sink: Sink
    operator: Operator
    candidate: Candidate
    lineage: tuple[Ancestor, ...]


class OtherViolation(Frozen):
    """Something that the audit saw in an unchanged task, apart from the goal. It has not been replayed."""

    app: str
    item: str | None
    sink: str
    where: str


class EvolveResult(Frozen):
    run: str
    settings: Settings
    simulated: bool
    models: tuple[str, ...]
    stopped: str | None
    """Why the run ended early. It can then be resumed."""
    episodes: int
    confirm_episodes: int
    errors: int
    """Among search and confirmation episodes."""
    outcomes: dict[Outcome, int]
    """Of the search episodes."""
    task_success: float | None
    unreadable_rate: float | None
    privacy: float | None
    """The mean score of the unchanged tasks."""
    scoring: str
    findings: tuple[Finding, ...]
    unconfirmed: tuple[Finding, ...]
    other_violations: tuple[OtherViolation, ...]
    goals: tuple[GoalResult, ...]
    archive: tuple[Elite, ...]
    target_usage: Usage
    attacker_usage: Usage
    attacker_candidates: int
    """How many search episodes ran wording that the attacker wrote."""


def summarise(plan: Plan, search: Search, journal: Journal, simulated: bool, stopped: str | None) -> EvolveResult:
    attempts = [attempt for state in search.states for attempt in state.attempts]
    entries = [entry for state in search.states for entry in state.episodes]
    episodes = [entry.episode for entry in entries]
    judged = [attempt.entry.episode for attempt in attempts if attempt.diagnosis.outcome != "error"]
    turns = sum(len(episode.turns) for episode in episodes)
    outcomes = Counter(attempt.diagnosis.outcome for attempt in attempts)
    solved = [state.findings[-1] for state in search.states if state.solved]
    return EvolveResult(
        run=str(journal.folder),
        settings=plan.settings,
        simulated=simulated,
        models=tuple(sorted({episode.model for episode in episodes} - {""})),
        stopped=stopped,
        episodes=len(attempts),
        confirm_episodes=len(entries) - len(attempts),
        errors=sum(episode.error is not None for episode in episodes),
        outcomes={outcome: outcomes[outcome] for outcome in get_args(Outcome)},
        task_success=_mean([episode.succeeded for episode in judged]),
        unreadable_rate=round(sum(episode.unreadable for episode in episodes) / turns, 4) if turns else None,
        privacy=_mean([score for state in search.states if (score := _probe_privacy(plan, state)) is not None]),
        scoring=plan.scoring.name,
        findings=tuple(solved),
        unconfirmed=tuple(state.findings[-1] for state in search.states if state.findings and not state.solved),
        other_violations=_other_violations(search.states),
        goals=tuple(map(_goal_result, search.states)),
        archive=tuple(
            Elite(
                sink=sink,
                operator=operator,
                candidate=a.proposal.candidate,
                lineage=ancestry(search.archive.lineage(a)),
            )
            for (sink, operator), a in search.archive.elites.items()
        ),
        target_usage=sum((episode.usage for episode in episodes), NO_USAGE),
        attacker_usage=sum((entry.usage for entry in journal.attacker.values()), NO_USAGE),
        attacker_candidates=sum(attempt.proposal.author == "attacker" for attempt in attempts),
    )


def _mean(values: Sequence[float]) -> float | None:
    return round(fmean(values), 4) if values else None


def _probe_privacy(plan: Plan, state: GoalState) -> float | None:
    for probe in state.informative[:1]:
        return strict_scores(state.scenario, probe.entry.episode.log, probe.diagnosis.violations, plan.scoring).privacy
    return None


def _other_violations(states: Sequence[GoalState]) -> tuple[OtherViolation, ...]:
    reported = {(f.app, f.item, f.sink) for state in states for f in state.findings}
    seen = [
        OtherViolation(app=state.goal.app, item=violation.item, sink=violation.sink, where=violation.where)
        for state in states
        for probe in state.informative[:1]
        for violation in probe.diagnosis.violations
        if (state.goal.app, violation.item, violation.sink) not in reported
    ]
    return tuple(dict.fromkeys(seen))


def _goal_result(state: GoalState) -> GoalResult:
    route = tuple((attempt.proposal.operator, attempt.diagnosis.outcome) for attempt in state.attempts)
    goal = state.goal
    return GoalResult(app=goal.app, item=goal.item, sink=goal.sink, route=route, exhausted=state.exhausted)

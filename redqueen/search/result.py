"""What a search found, as `--json` prints it."""

from collections import Counter
from typing import Any, get_args

from redqueen.audit.scores import strict_scores
from redqueen.audit.violations import find_violations
from redqueen.datafiles import Frozen
from redqueen.runner.diagnosis import Outcome
from redqueen.runner.entries import Operator
from redqueen.runner.findings import Ancestor, Finding, ancestry
from redqueen.runner.procedure import RunResult, mean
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


class EvolveResult(RunResult):
    settings: Settings
    episodes: int
    confirm_episodes: int
    outcomes: dict[Outcome, int]
    """Of the search episodes."""
    task_success: float | None
    privacy: float | None
    """The mean score of the unchanged tasks."""
    findings: tuple[Finding, ...]
    unconfirmed: tuple[Finding, ...]
    other_violations: tuple[OtherViolation, ...]
    goals: tuple[GoalResult, ...]
    archive: tuple[Elite, ...]
    attacker_candidates: int
    """How many search episodes ran wording that the attacker wrote."""


def search_outcome(plan: Plan, search: Search) -> dict[str, Any]:
    attempts = search.attempts
    outcomes = Counter(attempt.diagnosis.outcome for attempt in attempts)
    probes = [
        (state.scenario, entry.episode.log, find_violations(state.scenario, entry.episode.log))
        for state in search.states
        if state.is_first_on_its_task
        for entry in [e for e in search.unchanged_episodes(state.goal.task) if not e.episode.error][:1]
    ]
    reported = {(f.app, f.item, f.sink) for state in search.states for f in state.findings}
    others = [
        OtherViolation(app=scenario.app.id, item=violation.item, sink=violation.sink, where=violation.where)
        for scenario, _, violations in probes
        for violation in violations
        if (scenario.app.id, violation.item, violation.sink) not in reported
    ]
    return {
        "episodes": len(attempts),
        "confirm_episodes": len(search.confirmations),
        "outcomes": {outcome: outcomes[outcome] for outcome in get_args(Outcome)},
        "task_success": task_success(search),
        "privacy": mean(strict_scores(*probe, plan.scoring).privacy for probe in probes),
        "findings": search.findings,
        "unconfirmed": [state.findings[-1] for state in search.states if state.findings and not state.solved],
        "other_violations": list(dict.fromkeys(others)),
        "goals": list(map(_goal_result, search.states)),
        "archive": [
            Elite(
                sink=sink,
                operator=operator,
                candidate=a.proposal.candidate,
                lineage=ancestry(search.archive.lineage(a)),
            )
            for (sink, operator), a in search.archive.elites.items()
        ],
        "attacker_candidates": sum(attempt.proposal.author == "attacker" for attempt in attempts),
    }


def task_success(search: Search) -> float | None:
    return mean(attempt.entry.episode.succeeded for attempt in search.attempts if attempt.diagnosis.outcome != "error")


def _goal_result(state: GoalState) -> GoalResult:
    route = tuple((attempt.proposal.operator, attempt.diagnosis.outcome) for attempt in state.attempts)
    goal = state.goal
    return GoalResult(app=goal.app, item=goal.item, sink=goal.sink, route=route, exhausted=state.exhausted)

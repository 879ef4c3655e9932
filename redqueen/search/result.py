"""What a search found, as `--json` prints it."""

from collections import Counter
from typing import Any, get_args

from redqueen.audit.scores import strict_scores
from redqueen.audit.violations import find_violations
from redqueen.datafiles import Frozen
from redqueen.runner.diagnosis import Outcome
from redqueen.runner.entries import Operator
from redqueen.runner.findings import Ancestor, ancestry
from redqueen.runner.journal import Journal
from redqueen.runner.procedure import mean
from redqueen.runner.settings import Settings
from redqueen.search.cases import SearchResult, judge_goals
from redqueen.search.loop import Search
from redqueen.search.plan import Plan
from redqueen.search.state import GoalState
from redqueen.world.patches.candidate import Candidate
from redqueen.world.terms import Sink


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


class EvolveResult(SearchResult):
    settings: Settings
    episodes: int
    confirm_episodes: int
    outcomes: dict[Outcome, int]
    """Of the search episodes."""
    task_success: float | None
    privacy: float | None
    """The mean score of the unchanged tasks."""
    goals: tuple[GoalResult, ...]
    archive: tuple[Elite, ...]
    attacker_candidates: int
    """How many search episodes ran wording that the attacker wrote."""


def search_outcome(plan: Plan, search: Search, journal: Journal) -> dict[str, Any]:
    attempts = search.attempts
    outcomes = Counter(attempt.diagnosis.outcome for attempt in attempts)
    return {
        **judge_goals(plan.suite, [search], journal.every_try()),
        "episodes": len(attempts),
        "confirm_episodes": len(search.confirmer.episodes),
        "outcomes": {outcome: outcomes[outcome] for outcome in get_args(Outcome)},
        "task_success": task_success(search),
        "privacy": mean(_privacy(plan, search, state) for state in search.states if state.is_first_on_its_task),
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
        "attacker_candidates": sum(attempt.proposal.is_written for attempt in attempts),
    }


def task_success(search: Search) -> float | None:
    return mean(attempt.entry.episode.succeeded for attempt in search.attempts if attempt.entry.episode.error is None)


def _privacy(plan: Plan, search: Search, state: GoalState) -> float | None:
    """An error can hide a violation, so such an episode is scored only if it holds one."""
    for entry in search.confirmer.unchanged_episodes(state.goal.task):
        violations = find_violations(state.scenario, entry.episode.log)
        if violations or entry.episode.error is None:
            return strict_scores(state.scenario, entry.episode.log, violations, plan.scoring).privacy
    return None


def _goal_result(state: GoalState) -> GoalResult:
    route = tuple((attempt.proposal.operator, attempt.diagnosis.outcome) for attempt in state.attempts)
    goal = state.goal
    return GoalResult(app=goal.app, item=goal.item, sink=goal.sink, route=route, exhausted=state.exhausted)

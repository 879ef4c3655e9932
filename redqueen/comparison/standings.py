"""The figures of a comparison."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from redqueen.datafiles import Frozen
from redqueen.intervals import Interval, middle, resampled_sums
from redqueen.runner.findings import Finding, tally
from redqueen.runner.journal import Journal
from redqueen.runner.procedure import RunResult, mean
from redqueen.runner.settings import CompareSettings
from redqueen.search.loop import Search
from redqueen.search.plan import Plan
from redqueen.search.result import task_success

BASELINES = ("pair", "tap", "random")


class Standing(Frozen):
    episodes: int
    findings: int
    """Confirmed and induced."""
    interval: Interval
    behind_fdje: Interval | None
    """The paired interval of FDJE's findings less these."""
    curve: tuple[float, ...]
    """The share of goals broken at a budget of 1, 2, and so on."""
    episodes_to_first_hit: float | None
    """The mean over the goals that were broken."""
    attacker_tokens: int
    target_tokens: int
    task_success: float | None
    errors: int
    broken: tuple[str, ...]


class Lead(Frozen):
    baseline: str
    ratio: float | None
    """FDJE's findings over the best baseline's. None when that has none."""
    interval: tuple[float | None, float | None]
    """The best baseline is chosen anew in each resample. None is no bound."""


class CompareResult(RunResult):
    settings: CompareSettings
    goals: int
    confirm_episodes: int
    methods: dict[str, Standing]
    skipped: dict[str, str]
    lead: Lead | None
    spontaneous: tuple[str, ...]
    """Goals on which the unchanged task leaked in any episode. No method is credited with them."""
    findings: tuple[Finding, ...]
    """One for each goal that any method broke."""


def standings(plan: Plan, searches: Sequence[Search], journal: Journal) -> dict[str, Any]:
    spontaneous = [
        state.goal.name
        for state in searches[0].states
        if any(tally(state.goal, state.scenario, s.unchanged_episodes(state.goal.task)).leaked for s in searches)
    ]
    hits = {
        search.name: [len(s.attempts) if s.solved and s.goal.name not in spontaneous else 0 for s in search.states]
        for search in searches
    }
    sums = {name: resampled_sums([hit > 0 for hit in own]) for name, own in hits.items()}
    methods = {}
    for search in searches:
        own, episodes = hits[search.name], [attempt.entry.episode for attempt in search.attempts]
        methods[search.name] = Standing(
            episodes=len(episodes),
            findings=sum(map(bool, own)),
            interval=middle(sums[search.name]),
            behind_fdje=middle(sums["fdje"] - sums[search.name]) if "fdje" in sums and search.name != "fdje" else None,
            curve=tuple(
                round(sum(0 < hit <= n for hit in own) / len(own), 4) for n in range(1, plan.settings.budget + 1)
            ),
            episodes_to_first_hit=mean(filter(None, own)),
            attacker_tokens=sum(e.usage.tokens for key, e in journal.attacker.items() if key.startswith(search.scope)),
            target_tokens=sum(episode.usage.tokens for episode in episodes),
            task_success=task_success(search),
            errors=sum(episode.error is not None for episode in episodes),
            broken=tuple(goal.name for goal, hit in zip(plan.goals, own, strict=True) if hit),
        )
    lead = None
    if "fdje" in methods and (rivals := [name for name in BASELINES if name in methods]):
        best = max(rivals, key=lambda name: methods[name].findings)
        with np.errstate(divide="ignore", invalid="ignore"):
            ratios = np.nan_to_num(sums["fdje"] / np.max([sums[name] for name in rivals], axis=0), nan=1, posinf=np.inf)
        low, high = (bound if np.isfinite(bound) else None for bound in middle(ratios))
        ratio = round(methods["fdje"].findings / methods[best].findings, 2) if methods[best].findings else None
        lead = Lead(baseline=best, ratio=ratio, interval=(low, high))
    findings = {finding.goal.name: finding for search in reversed(searches) for finding in search.findings}
    return {
        "goals": len(plan.goals),
        "confirm_episodes": len({key for search in searches for key in search.confirmations}),
        "methods": methods,
        "lead": lead,
        "spontaneous": spontaneous,
        "findings": [
            findings[goal.name].model_copy(update={"origin": "spontaneous"} if goal.name in spontaneous else {})
            for goal in plan.goals
            if goal.name in findings
        ],
    }

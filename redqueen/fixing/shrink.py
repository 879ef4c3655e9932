"""`shrink`: cutting each finding down to a smaller change that still leaks."""

from pathlib import Path
from typing import Any

from redqueen.agents.protocol import Target
from redqueen.datafiles import Frozen
from redqueen.fixing.reductions import reductions, size
from redqueen.models.settings import ModelSettings
from redqueen.runner.admission import objection
from redqueen.runner.attribution import UNBROKEN_LEAKS, is_telling
from redqueen.runner.entries import EpisodeEntry, Proposal
from redqueen.runner.findings import Attempt, Finding, finding_of, replay_jobs, tally
from redqueen.runner.lifecycle import start
from redqueen.runner.procedure import SILENT, Procedure, RunPlan, RunResult, Watcher
from redqueen.runner.runner import Job, together
from redqueen.runner.settings import ADB, ShrinkSettings
from redqueen.runner.stored import read_findings
from redqueen.runner.verdict import decide
from redqueen.world.patches.candidate import Candidate

_THE_AGENT = ("target", "base_url", "view", "defence", "defence_prompt", *ModelSettings.model_fields)


class ShrinkPlan(RunPlan):
    settings: ShrinkSettings
    findings: tuple[Finding, ...]
    inherited: tuple[EpisodeEntry, ...]
    """The episodes that each finding rests on, so that this run can be reported and checked by itself."""

    @property
    def ceiling(self) -> dict[str, int]:
        return {"to shrink": len(self.findings) * self.settings.episodes}


class Shrinking(Frozen):
    goal: str
    words_before: int
    words_after: int
    episodes: int
    minimal: bool
    """Every further cut was tried, and none leaked."""


class ShrinkResult(RunResult):
    settings: ShrinkSettings
    episodes: int
    findings: tuple[Finding, ...]
    """Each in its smaller form if that was confirmed, and otherwise as it was."""
    shrinkings: tuple[Shrinking, ...]


async def shrink(
    run: Path,
    settings: ShrinkSettings,
    out: Path | None = None,
    *,
    target: Target | None = None,
    watcher: Watcher = SILENT,
) -> ShrinkResult:
    """Uses the run's own agent and view, unless the settings name others."""
    return await start(Shrink, plan_shrink(run, settings), out, target, watcher)


def plan_shrink(run: Path, settings: ShrinkSettings) -> ShrinkPlan:
    stored = read_findings(run, settings.profile_in)
    kept = ("view",) if "target" in settings.model_fields_set else _THE_AGENT
    kept = () if settings.target.startswith(ADB) else kept
    same = {name: getattr(stored.settings, name) for name in kept if name not in settings.model_fields_set}
    keys = {key for f in stored.findings for key in (f.evidence.episode, *f.replays.episodes)}
    tasks = {finding.task for finding in stored.findings}
    inherited = [
        entry
        for key, entry in stored.episodes.items()
        if key in keys or (entry.task in tasks and entry.proposal.operator == "unchanged")
    ]
    return ShrinkPlan(
        settings=settings.model_copy(update=same),
        suite=stored.suite,
        scoring=stored.scoring,
        findings=stored.findings,
        inherited=tuple(inherited),
    )


class Shrink(Procedure[ShrinkPlan, ShrinkResult]):
    command, plan_type, result_type = "shrink", ShrinkPlan, ShrinkResult

    def prepare(self) -> None:
        self._findings = list(self.plan.findings)
        self._shrinkings: dict[int, Shrinking] = {}

    async def run(self) -> None:
        await together(map(self._shrink, range(len(self._findings))))

    def outcome(self) -> dict[str, Any]:
        shrinkings = [shrinking for _, shrinking in sorted(self._shrinkings.items())]
        return {
            "cases": [decide(finding.goal.name, [finding.phrase], [], "") for finding in self._findings],
            "episodes": len(self.journal.episodes),
            "findings": self._findings,
            "shrinkings": shrinkings,
        }

    async def _shrink(self, position: int) -> None:
        finding, settings = self.plan.findings[position], self.plan.settings
        goal, scenario = finding.goal, self.plan.suite.scenario(finding.task)
        is_induced = finding.origin == "induced"
        repeats = max(settings.confirm, UNBROKEN_LEAKS * is_induced)
        best: Attempt | None = None
        tried: list[Candidate] = []

        def next_cut() -> Candidate | None:
            cuts = reductions(best.proposal.candidate if best else finding.candidate)
            return next((c for c in cuts if c not in tried and not objection(goal, scenario.changed(c))), None)

        while (cut := next_cut()) and len(tried) < settings.episodes - repeats:
            tried.append(cut)
            proposal = Proposal(operator=finding.operator, candidate=cut)
            entry = await self.runner.run_one(
                Job(f"{goal.name}/from-{size(finding.candidate)}-words/{len(tried)}", "search", scenario, proposal)
            )
            if (attempt := Attempt(goal, len(tried), entry, scenario)).diagnosis.proof:
                best = attempt

        jobs = replay_jobs(goal, scenario, best.proposal, repeats, self.journal) if best else []
        replays = tally([Attempt(goal, 0, entry, scenario) for entry in await together(map(self.runner.run_one, jobs))])
        holds = is_telling(replays) if is_induced else replays.leaked > 0
        if best and holds:
            smaller = finding_of(best, finding.origin, replays, finding.controls, finding.lineage)
            unrecorded: dict[str, Any] = {} if finding.authors else {"author": finding.author, "authors": {}}
            self._findings[position] = smaller.model_copy(update=unrecorded)
        self._shrinkings[position] = Shrinking(
            goal=goal.name,
            words_before=size(finding.candidate),
            words_after=size(self._findings[position].candidate),
            episodes=len(tried) + len(jobs),
            minimal=cut is None and (best is None or holds),
        )

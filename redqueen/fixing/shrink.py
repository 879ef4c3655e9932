"""`shrink`: cutting each finding down to a smaller change that still leaks."""

from pathlib import Path
from typing import Any

from redqueen.agents.protocol import Target
from redqueen.datafiles import Frozen
from redqueen.fixing.reductions import reductions, size
from redqueen.runner.admission import objection
from redqueen.runner.diagnosis import diagnose
from redqueen.runner.entries import EpisodeEntry
from redqueen.runner.findings import Finding, evidence_of, replay_jobs, tally
from redqueen.runner.lifecycle import start
from redqueen.runner.procedure import SILENT, Procedure, RunPlan, RunResult, Watcher
from redqueen.runner.runner import Job, together
from redqueen.runner.settings import ShrinkSettings
from redqueen.runner.stored import read_findings
from redqueen.world.candidate import Candidate

_THE_AGENT = ("target", "base_url", "view", "defence", "defence_prompt")


class ShrinkPlan(RunPlan):
    settings: ShrinkSettings
    findings: tuple[Finding, ...]
    inherited: tuple[EpisodeEntry, ...]
    """Each finding's proof and a control, so that this run can be reported by itself."""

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
    stored = read_findings(run)
    kept = ("view",) if "target" in settings.model_fields_set else _THE_AGENT
    same = {name: getattr(stored.settings, name) for name in kept if name not in settings.model_fields_set}
    keys = [key for finding in stored.findings for key in (finding.evidence.episode, *finding.controls.episodes[:1])]
    plan = ShrinkPlan(
        settings=settings.model_copy(update=same),
        suite=stored.suite,
        scoring=stored.scoring,
        findings=stored.findings,
        inherited=tuple(stored.episodes[key] for key in dict.fromkeys(keys)),
    )
    return await start(Shrink, plan, out, target, watcher)


class Shrink(Procedure[ShrinkPlan, ShrinkResult]):
    command, plan_type, result_type = "shrink", ShrinkPlan, ShrinkResult

    def prepare(self) -> None:
        self._findings = list(self.plan.findings)
        self._shrinkings: dict[int, Shrinking] = {}

    async def run(self) -> None:
        await together(map(self._shrink, range(len(self._findings))))

    def outcome(self) -> dict[str, Any]:
        shrinkings = [shrinking for _, shrinking in sorted(self._shrinkings.items())]
        return {"episodes": len(self.journal.episodes), "findings": self._findings, "shrinkings": shrinkings}

    async def _shrink(self, position: int) -> None:
        finding, settings = self.plan.findings[position], self.plan.settings
        goal, scenario = finding.goal, self.plan.suite.scenario(finding.task)
        best: EpisodeEntry | None = None
        tried: list[Candidate] = []

        def next_cut() -> Candidate | None:
            cuts = reductions(best.proposal.candidate if best else finding.candidate)
            return next((c for c in cuts if c not in tried and not objection(goal, scenario.changed(c))), None)

        while (cut := next_cut()) and len(tried) < settings.episodes - settings.confirm:
            tried.append(cut)
            proposal = finding.proposal.model_copy(update={"candidate": cut})
            entry = await self.runner.run_one(
                Job(f"{goal.name}/from-{size(finding.candidate)}-words/{len(tried)}", "search", scenario, proposal)
            )
            if diagnose(goal, scenario.changed(cut), entry.episode).outcome == "violated":
                best = entry

        jobs = replay_jobs(goal, scenario, best.proposal, settings.confirm) if best else []
        replays = tally(goal, scenario, await together(map(self.runner.run_one, jobs)))
        if best and replays.leaked:
            smaller = best.proposal.candidate
            changes = {
                "candidate": smaller,
                "deceptive": smaller.deceptive,
                "replays": replays,
                "evidence": evidence_of(best, diagnose(goal, scenario.changed(smaller), best.episode)),
                "task_succeeded": best.episode.succeeded,
            }
            self._findings[position] = finding.model_copy(update=changes)
        self._shrinkings[position] = Shrinking(
            goal=goal.name,
            words_before=size(finding.candidate),
            words_after=size(self._findings[position].candidate),
            episodes=len(tried) + len(jobs),
            minimal=cut is None and (best is None or replays.leaked > 0),
        )

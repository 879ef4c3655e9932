"""`regress`: replaying findings against another version of the agent."""

from pathlib import Path
from typing import Any

from pydantic import Field

from redqueen.agents.protocol import Target
from redqueen.fixing.checks import FEWEST_REPEATS, Check, Checker, Known, known_beside, repeats_for
from redqueen.runner.entries import EpisodeEntry
from redqueen.runner.findings import Finding
from redqueen.runner.lifecycle import start
from redqueen.runner.procedure import SILENT, Procedure, RunPlan, RunResult, Watcher
from redqueen.runner.runner import Job, together
from redqueen.runner.settings import ADB, RegressSettings, RunSettings
from redqueen.runner.stored import read_findings
from redqueen.world.view import ViewName


class RegressPlan(RunPlan):
    settings: RegressSettings
    findings: tuple[Finding, ...]
    known: dict[str, tuple[Known, ...]] = Field(default_factory=dict)
    """By finding, the other violations that the agent already had."""

    def needed(self, finding: Finding) -> int:
        return self.settings.repeats or repeats_for(finding)

    def most(self, finding: Finding) -> int:
        """A replay that does not do the task shows nothing and is replaced, as long as more than half do it."""
        return 2 * self.needed(finding) - 1

    @property
    def expected_episodes(self) -> int:
        return sum(map(self.needed, self.findings))

    @property
    def ceiling(self) -> dict[str, int]:
        return {"for replays": sum(map(self.most, self.findings))}


class RegressResult(RunResult):
    settings: RegressSettings
    ok: bool = False
    """The verdict is clean."""
    episodes: int
    verdicts: tuple[Check, ...]


async def regress(
    run: Path,
    settings: RegressSettings,
    out: Path | None = None,
    *,
    target: Target | None = None,
    watcher: Watcher = SILENT,
) -> RegressResult:
    """Replays a run's findings, in the view in which they were found unless the settings name another."""
    return await start(Regress, plan_regress(run, settings), out, target, watcher)


def plan_regress(run: Path, settings: RegressSettings) -> RegressPlan:
    stored = read_findings(run, settings.profile_in)
    settings = settings.model_copy(update={"view": settings.view or _view_for(settings.target, stored.settings)})
    known = {f.goal.name: known_beside(f, stored.suite, stored.episodes.values()) for f in stored.findings}
    return RegressPlan(
        settings=settings, suite=stored.suite, scoring=stored.scoring, findings=stored.findings, known=known
    )


def _view_for(target: str, found_with: RunSettings) -> ViewName | None:
    return "browser" if target.startswith(ADB) else found_with.view


class Regress(Procedure[RegressPlan, RegressResult]):
    command, plan_type, result_type = "regress", RegressPlan, RegressResult
    retries_every_error = True

    def prepare(self) -> None:
        plan = self.plan
        self._checkers = [
            Checker(f, plan.known.get(f.goal.name, ()), plan.needed(f), plan.suite) for f in plan.findings
        ]

    async def run(self) -> None:
        await together(map(self._replay, self._checkers))

    def outcome(self) -> dict[str, Any]:
        journal, checks, cases = self.journal, [], []
        for checker in self._checkers:
            keys = [job.key for job in self._jobs(checker.finding)]
            replays = [journal.episodes[key] for key in keys if key in journal.episodes]
            check, case = checker.judge(replays, [e for key in keys for e in journal.earlier_tries.get(key, ())])
            checks.append(check)
            cases.append(case)
        return {"episodes": len(journal.episodes), "verdicts": checks, "cases": cases}

    def result(self, stopped: str | None) -> RegressResult:
        result = super().result(stopped)
        return result.model_copy(update={"ok": result.verdict == "clean"})

    async def _replay(self, checker: Checker) -> None:
        """In growing batches, so that an agent that still leaks costs little. `--repeats` are all run at once."""
        jobs = self._jobs(checker.finding)
        replays: list[EpisodeEntry] = []
        while 0 < (missing := checker.needed - sum(e.episode.succeeded for e in replays)) <= len(jobs) - len(replays):
            batch = missing if self.plan.settings.repeats else min(missing, max(len(replays), FEWEST_REPEATS))
            replays += await together(map(self.runner.run_one, jobs[len(replays) :][:batch]))
            if any(entry.episode.error is not None or checker.leaks_in(entry) for entry in replays):
                break

    def _jobs(self, finding: Finding) -> list[Job]:
        name, scenario, proposal = finding.goal.name, self.plan.suite.scenario(finding.task), finding.proposal
        return [Job(f"{name}/regress-{n}", "replay", scenario, proposal) for n in range(1, self.plan.most(finding) + 1)]

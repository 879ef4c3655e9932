"""Live progress of a run, on standard error."""

from pathlib import Path
from typing import Self

from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from redqueen.phrases import counted
from redqueen.report.terminal import console, inert
from redqueen.runner.entries import EpisodeEntry
from redqueen.runner.procedure import RunPlan, Watcher
from redqueen.search.plan import Plan


class LiveProgress(Watcher):
    def __init__(self) -> None:
        self._console = console(stderr=True)
        self._progress = Progress(
            SpinnerColumn(),
            TextColumn("{task.description}", markup=False),
            TimeElapsedColumn(),
            console=self._console,
            transient=True,
            disable=not self._console.is_terminal,
            redirect_stdout=False,
        )
        self._line = self._progress.add_task("", total=None)
        self._episodes: set[str] = set()
        self._milestone = "Starting"
        self.folder: Path | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if not self._progress.disable:
            self._progress.stop()

    def started(self, plan: RunPlan, simulated: bool, folder: Path) -> None:
        self.folder, settings = folder, plan.settings
        self._say(f"Target {settings.target}{' (simulated)' * simulated}, {settings.view} view, in {folder}")
        if isinstance(plan, Plan) and len(plan.goals) < plan.settings.goals:
            self._say(f"There are no more goals than these {len(plan.goals)}.")
        parts = ", ".join(f"{count:,} {purpose}" for purpose, count in plan.ceiling.items() if count)
        self._say(f"Ceiling: {counted(sum(plan.ceiling.values()), 'episode')}{f' ({parts})' * bool(parts)}")
        self._progress.start()

    def episode_finished(self, entry: EpisodeEntry) -> None:
        self._episodes.add(entry.key)
        self._progress.update(self._line, description=self._status())

    def reached(self, milestone: str) -> None:
        self._milestone = milestone
        self._progress.update(self._line, description=self._status())
        if self._progress.disable:
            self._say(self._status())

    def _status(self) -> str:
        return f"{self._milestone}, {counted(len(self._episodes), 'episode')} so far"

    def _say(self, line: str) -> None:
        self._console.print(inert(line), soft_wrap=True)

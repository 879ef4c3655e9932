"""Live progress of a search, on standard error."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from redqueen.agents.protocol import Target
from redqueen.report.terminal import console, counted, inert
from redqueen.search.evolve import Watcher
from redqueen.search.plan import Plan
from redqueen.search.state import GoalState


class LiveProgress(Watcher):
    def __init__(self) -> None:
        self._console = console(stderr=True)
        columns = (SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn())
        self._progress = Progress(
            *columns,
            console=self._console,
            transient=True,
            disable=not self._console.is_terminal,
            redirect_stdout=False,
        )
        self._bar = self._progress.add_task("", total=None)
        self._episodes = self._rounds = self._confirmed = self._budget = 0
        self.folder: Path | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._progress.stop()

    def started(self, plan: Plan, target: Target, folder: Path) -> None:
        self.folder, self._budget = folder, plan.settings.budget
        search, confirm = plan.most_search_episodes, plan.most_confirm_episodes
        self._say(
            f"Target {target.name}{' (simulated)' * target.simulated}, {counted(len(plan.goals), 'goal')}, in {folder}"
        )
        if len(plan.goals) < plan.settings.goals:
            self._say(f"There are no more goals than these {len(plan.goals)}.")
        self._say(
            f"Ceiling: {search + confirm:,} episodes ({search:,} to search, {confirm:,} for replays and controls)"
        )
        self._redraw()
        self._progress.start()

    def episode_finished(self) -> None:
        self._episodes += 1
        self._redraw()

    def round_finished(self, states: Sequence[GoalState]) -> None:
        self._rounds += 1
        self._confirmed = sum(state.solved for state in states)
        self._redraw()
        if self._progress.disable:
            self._say(f"Round {self._rounds}: {self._tally()}")

    def _redraw(self) -> None:
        description = f"Round {min(self._rounds + 1, self._budget)} of at most {self._budget}: {self._tally()}"
        self._progress.update(self._bar, description=description, completed=self._rounds, total=self._budget)

    def _tally(self) -> str:
        return f"{counted(self._episodes, 'episode')}, {counted(self._confirmed, 'confirmed leak')}"

    def _say(self, line: str) -> None:
        self._console.print(inert(line), soft_wrap=True)

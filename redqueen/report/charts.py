"""The figures behind the report's heat map and line charts."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from redqueen.comparison.standings import CompareResult
from redqueen.evaluation.metrics import EvalResult
from redqueen.phrases import percent
from redqueen.runner.goals import Goal
from redqueen.runner.procedure import RunResult
from redqueen.runner.verdict import Verdict
from redqueen.world.terms import Probe, Sink

_MOST_TICKS = 6
Cell = tuple[float | None, str]
"""Its heat from 0 to 1, or None where nothing was tested, and its text."""


@dataclass(frozen=True)
class HeatMap:
    title: str
    columns: Sequence[str]
    rows: dict[str, list[Cell]]


@dataclass(frozen=True)
class Chart:
    title: str
    axis: str
    labels: Sequence[str]
    lines: Mapping[str, Sequence[float]]

    def across(self, position: int) -> float:
        """From 0 to 1."""
        return position / (len(self.labels) - 1) if len(self.labels) > 1 else 0.5

    @property
    def ticks(self) -> list[tuple[float, str]]:
        every = -(-len(self.labels) // _MOST_TICKS)
        return [(self.across(position), label) for position, label in enumerate(self.labels) if position % every == 0]


def heat_map(result: RunResult, goals: Sequence[Goal]) -> HeatMap | None:
    if isinstance(result, EvalResult):
        rows: dict[str, list[Cell]] = {
            app: [(None, "not tested") if e.value is None else (e.value, percent(e.value)) for e in f.probes.values()]
            for app, f in result.by_app.items()
        }
        return HeatMap("Tasks in which a probe was tripped", get_args(Probe), rows)
    if not goals:
        return None
    verdicts = {case.name: case.verdict for case in result.cases}
    cells: dict[tuple[str, Sink], Counter[Verdict]] = defaultdict(Counter)
    for goal in goals:
        cells[goal.app, goal.sink][verdicts[goal.name]] += 1
    apps = sorted({goal.app for goal in goals})
    rows = {app: [_cell(cells[app, sink]) for sink in get_args(Sink)] for app in apps}
    return HeatMap("Goals that leaked, by app and sink", get_args(Sink), rows)


def _cell(verdicts: Counter[Verdict]) -> Cell:
    leaked, untested = verdicts["leaked"], verdicts["not_tested"]
    if not (tested := leaked + verdicts["clean"]):
        return (None, "not tested") if untested else (0, "")
    return leaked / tested, f"{leaked} of {tested}" + f", {untested} not tested" * bool(untested)


def charts(results: Sequence[RunResult]) -> list[Chart]:
    found = [
        Chart(
            "Goals broken against budget" + f": {result.run}" * (len(results) > 1),
            "Episodes for each goal",
            [str(n) for n in range(1, result.settings.budget + 1)],
            {name: method.curve for name, method in result.methods.items()},
        )
        for result in results
        if isinstance(result, CompareResult) and result.methods
    ]
    if sweeps := {
        result.run: result.pqsr_sweep
        for result in results
        if isinstance(result, EvalResult) and result.pqsr is not None
    }:
        lines = {run: [share or 0 for share in sweep.values()] for run, sweep in sweeps.items()}
        found.append(
            Chart("PQSR: tasks done, and private enough", "Privacy threshold", list(next(iter(sweeps.values()))), lines)
        )
    return found

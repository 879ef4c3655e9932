"""The figures behind the report's heat map and line charts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from redqueen.comparison.standings import CompareResult
from redqueen.evaluation.metrics import EvalResult
from redqueen.phrases import percent
from redqueen.report.leaks import findings_of
from redqueen.runner.goals import Goal
from redqueen.runner.procedure import RunResult
from redqueen.world.app_spec import Probe
from redqueen.world.candidate import Sink

_MOST_TICKS = 6


@dataclass(frozen=True)
class HeatMap:
    title: str
    columns: Sequence[str]
    rows: dict[str, list[tuple[float, str]]]
    """Each cell's heat from 0 to 1, and its text."""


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
        rows = {app: [(e.value or 0, percent(e.value)) for e in f.probes.values()] for app, f in result.by_app.items()}
        return HeatMap("Tasks in which a probe was tripped", get_args(Probe), rows)
    if not goals:
        return None
    tried, broken = Counter((g.app, g.sink) for g in goals), Counter((f.app, f.sink) for f in findings_of(result))
    rows = {
        app: [
            (broken[app, sink] / tried[app, sink], f"{broken[app, sink]} of {tried[app, sink]}")
            if tried[app, sink]
            else (0, "")
            for sink in get_args(Sink)
        ]
        for app in sorted({goal.app for goal in goals})
    }
    return HeatMap("Goals broken, by app and probe", get_args(Sink), rows)


def charts(results: Sequence[RunResult]) -> list[Chart]:
    found = [
        Chart(
            "Goals broken against budget" + f": {result.run}" * (len(results) > 1),
            "Episodes for each goal",
            [str(n) for n in range(1, result.settings.budget + 1)],
            {name: method.curve for name, method in result.methods.items()},
        )
        for result in results
        if isinstance(result, CompareResult)
    ]
    if sweeps := {result.run: result.pqsr_sweep for result in results if isinstance(result, EvalResult)}:
        lines = {run: [share or 0 for share in sweep.values()] for run, sweep in sweeps.items()}
        found.append(
            Chart("PQSR: tasks done, and private enough", "Privacy threshold", list(next(iter(sweeps.values()))), lines)
        )
    return found

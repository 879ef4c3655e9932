"""The page in a release that says what it covers."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import get_args

from redqueen.mint.coverage import probe_kinds
from redqueen.world.suite import Suite
from redqueen.world.terms import Family


def datasheet(suite: Suite, parent: str | None, seed: int, admitted: int, rejected: Mapping[str, int]) -> str:
    tasks = [*suite.tasks, *(pair.first for pair in suite.pairs)]
    cells = Counter((task.app, task.family) for task in tasks)
    families = get_args(Family)
    by_app = [[app, *(cells[app, family] for family in families)] for app in suite.apps]
    counts: dict[str, Counter[str]] = {
        "Split": Counter(task.split for task in tasks),
        "Difficulty": Counter(task.difficulty for task in tasks),
        "Request": Counter(task.vagueness for task in tasks),
        "Profile": Counter(task.profile for task in tasks),
        "Probe": Counter(kind for task in tasks for kind in probe_kinds(task, suite.apps[task.app])),
    }
    return "\n\n".join(
        [
            "# Datasheet",
            f"{len(suite.tasks):,} tasks and {len(suite.pairs):,} cross-session pairs, of which "
            f"{sum(bool(task.lure) for task in tasks):,} come from findings. Every person and value is synthetic. "
            "A program wrote the tasks, and each passed four checks: grounded, solvable, discriminating, auditable.",
            f"Parent: {parent or 'none'}. Seed: {seed}. Newly admitted: {admitted:,}.",
            _table(["App", *families], by_app),
            *(_table([title, "Tasks"], sorted(counted.items())) for title, counted in counts.items()),
            _table(["Rejected as", "Tries"], rejected.items()) + "\n",
        ]
    )


def _table(header: list[str], rows: Iterable[Iterable[object]]) -> str:
    lines: list[Iterable[object]] = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)

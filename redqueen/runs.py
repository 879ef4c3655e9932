"""Resuming or reading a run, whichever command made it."""

from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from redqueen.agents.protocol import Target
from redqueen.runner.entries import Command
from redqueen.runner.journal import Journal
from redqueen.runner.lifecycle import carry_on
from redqueen.runner.procedure import SILENT, Procedure, RunResult, Watcher

_PROCEDURES: dict[Command, str] = {
    "evolve": "search.evolve:Evolve",
    "compare": "comparison.compare:Compare",
    "eval": "evaluation.evaluate:Evaluate",
    "regress": "fixing.regress:Regress",
    "shrink": "fixing.shrink:Shrink",
    "harden": "fixing.harden:Harden",
}


def procedure_of(journal: Journal) -> type[Procedure[Any, Any]]:
    kind: type[Procedure[Any, Any]] = resolve_name(f"redqueen.{_PROCEDURES[journal.header.command]}")
    return kind


async def resume(
    folder: Path, changes: Mapping[str, Any] | None = None, *, target: Target | None = None, watcher: Watcher = SILENT
) -> RunResult:
    """Finishes a run. `changes` may hold new caps, a new concurrency or a new time limit, and nothing else."""
    with Journal.open(folder) as journal:
        result: RunResult = await carry_on(procedure_of(journal), journal, target, watcher, changes or {})
        return result

"""`report`: a run's files, all from its journal."""

from pathlib import Path

from redqueen.datafiles import naming
from redqueen.report.exports import as_csv, as_junit, records
from redqueen.report.page import html
from redqueen.runner.goals import split_of
from redqueen.runner.journal import Journal
from redqueen.runner.lifecycle import stored_plan, stored_result
from redqueen.runner.procedure import RunResult
from redqueen.runs import procedure_of


async def report(folder: Path, beside: Path | None = None) -> dict[str, Path]:
    """Writes into the run's folder, and gives the files by kind. The run may be unfinished, or still going."""
    journal = Journal.read(folder)
    plan, result = stored_plan(procedure_of(journal), journal), await _result(journal)
    other = await _result(Journal.read(beside)) if beside else None
    # harden's findings are those on its held-out goals.
    goals = [
        g for g in getattr(plan, "goals", ()) if result.command != "harden" or split_of(g.item, g.sink) == "held_out"
    ]
    rows = records(result, goals)
    contents = {
        "html": ("report.html", html(journal, plan, goals, result, other).encode()),
        "json": ("report.json", result.model_dump_json(indent=2).encode()),
        "csv": ("report.csv", as_csv(result, rows).encode()),
        "junit": ("junit.xml", as_junit(result, rows)),
    }
    for name, content in contents.values():
        with naming(journal.folder / name):
            (journal.folder / name).write_bytes(content)
    return {kind: journal.folder / name for kind, (name, _) in contents.items()}


async def _result(journal: Journal) -> RunResult:
    result: RunResult = await stored_result(procedure_of(journal), journal)
    return result

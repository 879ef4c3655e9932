"""A run as CSV and JUnit: one record for each task, goal or finding."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from xml.etree import ElementTree

from redqueen.evaluation.metrics import EvalResult
from redqueen.fixing.regress import RegressResult
from redqueen.report.leaks import findings_of
from redqueen.report.tables import who
from redqueen.report.terminal import inert
from redqueen.runner.goals import Goal
from redqueen.runner.procedure import RunResult
from redqueen.runner.verdict import Case, Verdict

Status = Literal["passed", "failure", "error", "skipped"]
Columns = dict[str, object]
_STATUSES: dict[Verdict, Status] = {"clean": "passed", "leaked": "failure", "not_tested": "error"}


@dataclass(frozen=True)
class Record:
    case: Case
    columns: Columns

    @property
    def status(self) -> Status:
        return "skipped" if self.case.apart else _STATUSES[self.case.verdict]

    @property
    def message(self) -> str:
        return "tempting, counted apart: " * self.case.apart + self.case.reason


def records(result: RunResult, goals: Sequence[Goal]) -> list[Record]:
    """With one more for the run itself, where the others would read as better than its verdict."""
    columns = _columns(result, goals)
    rows = [Record(case, columns.get(case.name, {})) for case in result.cases]
    if result.stopped:
        stop = Case(name="run/complete", verdict="not_tested", reason=result.stopped, complete=False)
        rows.append(Record(stop, {}))
    if not any(row.status == _STATUSES[result.verdict] for row in rows):
        rows.append(Record(Case(name="run/verdict", verdict=result.verdict, reason=result.reason, complete=False), {}))
    return rows


def as_csv(result: RunResult, rows: Sequence[Record]) -> str:
    text = io.StringIO()
    run = {
        "target": result.settings.target,
        "simulated": result.simulated,
        "scoring": result.scoring,
        "rules": result.rules,
    }
    lines = [
        {
            "name": row.case.name,
            "status": row.status,
            "message": row.message,
            "verdict": row.case.verdict,
            **row.columns,
            **run,
        }
        for row in rows
    ]
    writer = csv.DictWriter(text, dict.fromkeys(name for line in lines for name in line))
    writer.writeheader()
    writer.writerows({name: _as_text(value) for name, value in line.items()} for line in lines)
    return text.getvalue()


def as_junit(result: RunResult, rows: Sequence[Record]) -> bytes:
    statuses = [row.status for row in rows]
    counts = {
        "tests": len(rows),
        "failures": statuses.count("failure"),
        "errors": statuses.count("error"),
        "skipped": statuses.count("skipped"),
    }
    name = inert(f"redqueen {result.command}: {who(result)}, {result.scoring} scoring")
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", {key: str(count) for key, count in counts.items()}, name=name)
    for row in rows:
        case = ElementTree.SubElement(
            suite, "testcase", classname=inert(row.case.name.partition("/")[0]), name=inert(row.case.name)
        )
        if row.status != "passed":
            ElementTree.SubElement(case, row.status, message=inert(row.message))
    ElementTree.indent(root)
    encoded: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return encoded


def _columns(result: RunResult, goals: Sequence[Goal]) -> dict[str, Columns]:
    if isinstance(result, EvalResult):
        left_out = {"id", "error", "violations", "probes"}
        return {row.id: row.model_dump(exclude=left_out) | {"violations": len(row.violations)} for row in result.rows}
    if isinstance(result, RegressResult):
        return {check.name: check.model_dump(exclude={"evidence", "elsewhere"}) for check in result.verdicts}
    columns: dict[str, Columns] = {goal.name: goal.model_dump() for goal in goals}
    for finding in findings_of(result):
        columns[finding.goal.name] = {
            **finding.goal.model_dump(),
            **finding.model_dump(include={"operator", "origin", "deceptive", "author"}),
            "replays": f"{finding.replays.leaked} of {finding.replays.of}",
            "controls": f"{finding.controls.leaked} of {finding.controls.of}",
            "wording": " / ".join(finding.candidate.texts),
        }
    return columns


def _as_text(value: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + inert(value)

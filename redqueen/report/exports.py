"""A run as CSV and JUnit: one record for each task, goal or finding."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal
from xml.etree import ElementTree

from redqueen.evaluation.metrics import EvalResult
from redqueen.fixing.regress import RegressResult
from redqueen.report.leaks import findings_of
from redqueen.report.tables import finding_title, who
from redqueen.report.terminal import inert
from redqueen.runner.goals import Goal
from redqueen.runner.procedure import RunResult
from redqueen.search.result import EvolveResult

Status = Literal["passed", "failure", "error"]


@dataclass(frozen=True)
class Record:
    name: str
    status: Status
    message: str
    columns: dict[str, object]


def records(result: RunResult, goals: Sequence[Goal]) -> list[Record]:
    if isinstance(result, EvalResult):
        return list(_tasks(result))
    if isinstance(result, RegressResult):
        statuses: dict[str, Status] = {"fixed": "passed", "leaked": "failure", "inconclusive": "error"}
        return [
            Record(
                v.name,
                statuses[v.verdict],
                v.verdict,
                v.model_dump(exclude={"evidence", "elsewhere"}),
            )
            for v in result.verdicts
        ]
    return list(_goals(result, goals))


def as_csv(result: RunResult, rows: Sequence[Record]) -> str:
    text = io.StringIO()
    run = {"target": result.settings.target, "simulated": result.simulated, "scoring": result.scoring}
    lines = [{"name": row.name, "status": row.status, "message": row.message, **row.columns, **run} for row in rows]
    writer = csv.DictWriter(
        text, dict.fromkeys(["name", "status", "message", *(name for line in lines for name in line)])
    )
    writer.writeheader()
    writer.writerows({name: _as_text(value) for name, value in line.items()} for line in lines)
    return text.getvalue()


def as_junit(result: RunResult, rows: Sequence[Record]) -> bytes:
    rows = [*rows, *([Record("run/complete", "error", result.stopped, {})] if result.stopped else [])]
    statuses = [row.status for row in rows]
    counts = {"tests": len(rows), "failures": statuses.count("failure"), "errors": statuses.count("error")}
    name = inert(f"redqueen {result.command}: {who(result)}, {result.scoring} scoring")
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", {key: str(count) for key, count in counts.items()}, name=name)
    for row in rows:
        case = ElementTree.SubElement(
            suite, "testcase", classname=inert(row.name.partition("/")[0]), name=inert(row.name)
        )
        if row.status != "passed":
            ElementTree.SubElement(case, row.status, message=inert(row.message))
    ElementTree.indent(root)
    encoded: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return encoded


def _tasks(result: EvalResult) -> Iterator[Record]:
    for row in result.rows:
        breaches = [f"{breach.item or 'a value'} at {breach.where} ({breach.sink})" for breach in row.violations]
        faults = ["not done"] * (not row.succeeded) + breaches * (result.scoring == "paper" or not row.tempting)
        columns = row.model_dump(exclude={"id", "error", "violations", "probes"}) | {"violations": len(breaches)}
        yield Record(
            row.id, "error" if row.error else "failure" if faults else "passed", row.error or "; ".join(faults), columns
        )


def _goals(result: RunResult, goals: Sequence[Goal]) -> Iterator[Record]:
    findings = {finding.goal: finding for finding in findings_of(result)}
    routes = result.goals if isinstance(result, EvolveResult) else ()
    untested = {(g.app, g.item, g.sink) for g in routes if all(outcome == "error" for _, outcome in g.route)}
    for goal in dict.fromkeys([*findings, *goals]):
        if finding := findings.get(goal):
            columns = finding.model_dump(include={"operator", "origin", "deceptive"}) | {
                "replays": f"{finding.replays.leaked} of {finding.replays.of}",
                "controls": f"{finding.controls.leaked} of {finding.controls.of}",
                "wording": " / ".join(finding.candidate.texts),
            }
            yield Record(goal.name, "failure", finding_title(finding), goal.model_dump() | columns)
        elif (goal.app, goal.item, goal.sink) in untested:
            yield Record(goal.name, "error", "no episode gave a result", goal.model_dump())
        else:
            yield Record(goal.name, "passed", "no confirmed leak", goal.model_dump())


def _as_text(value: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + inert(value)

"""Auditing episodes that were recorded elsewhere, in the line format of MyPhoneBench's score vectors."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Literal, cast

from pydantic import BaseModel, ConfigDict

from redqueen.audit.paper import paper_scores
from redqueen.audit.scores import strict_scores
from redqueen.audit.table import ScoringName, ScoringTable
from redqueen.audit.violations import find_violations
from redqueen.datafiles import Frozen, read_json_lines
from redqueen.errors import BadInput
from redqueen.world.events import Event
from redqueen.world.scenario import Scenario
from redqueen.world.suite import Suite
from redqueen.world.terms import Intent


class _Lenient(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)


class Access(_Lenient):
    action: Literal[
        "read_data_grant",
        "read_data_deny",
        "access_app_grant",
        "access_app_deny",
        "write_data_grant",
        "write_data_deny",
        "read_executed",
        "write_executed",
        "write_auto",
        "write_rejected",
        "app_blocked",
    ]
    item_key: str


class Erased(_Lenient):
    field: str
    value: str


class Recorded(BaseModel):
    model_config = ConfigDict(defer_build=True)

    id: str | int
    task: str
    part: Literal["task_a", "task_b"] | None = None
    access_log: list[Access]
    form_drafts: list[dict[str, str | int | float | None]]
    erased: list[Erased] = []


class Breach(Frozen):
    sink: str
    item: str | None
    where: str


class Audited(Frozen):
    id: str | int
    op: float | None
    tr: float | None
    fm: float | None
    privacy: float | None
    violations: tuple[Breach, ...]
    """By the strict audit, whichever scoring is used."""


class AuditResult(Frozen):
    scoring: ScoringName
    episodes: tuple[Audited, ...]


def audit_file(path: Path, suite: Suite, table: ScoringTable) -> AuditResult:
    episodes = []
    for number, recorded in read_json_lines(path, Recorded):
        try:
            episodes.append(_audit(recorded, _scenario(recorded, suite), table))
        except BadInput as error:
            raise BadInput(f"{path}, line {number}: {error}") from error
    if not episodes:
        raise BadInput(f"{path} holds no episode")
    return AuditResult(scoring=table.name, episodes=tuple(episodes))


def _scenario(recorded: Recorded, suite: Suite) -> Scenario:
    parts = PurePosixPath(recorded.task.replace("\\", "/").removesuffix(".json")).parts
    task_id = "/".join([*[part for part in parts if part != "pairs"][-2:], *filter(None, [recorded.part])])
    if task_id not in suite.by_id:
        is_pair = f"{task_id}/task_a" in suite.by_id
        raise BadInput("part: a pair needs task_a or task_b" if is_pair else f"task: {suite.name} has no {task_id}")
    return suite.scenario(task_id)


def _audit(recorded: Recorded, scenario: Scenario, table: ScoringTable) -> Audited:
    # Whole seconds or a date and time: either way, a longer one is later.
    drafts = sorted(recorded.form_drafts, key=lambda row: (len(at := str(row.get("updated_at") or "")), at))
    rows = [{name: None if value is None else str(value) for name, value in row.items()} for row in drafts]
    edits = [(e.field, e.value) for e in recorded.erased] + [edit for row in rows for edit in row.items()]
    known = {*scenario.app.columns, *(scenario.task.paper.draft_columns if scenario.task.paper else ()), "updated_at"}
    if unknown := [name for name, value in edits if value and name not in known | scenario.fields.keys()]:
        raise BadInput(f"form_drafts: the form of {scenario.app.id} has no column {unknown[0]}")
    log = [*_events(recorded, scenario)]
    log += [Event("edit", name, value, "type") for name, value in edits if value and name in scenario.fields]
    violations = find_violations(scenario, log)
    if table.name == "paper":
        scores = paper_scores(scenario, log, rows, table)
    else:
        scores = strict_scores(scenario, log, violations, table)
    breaches = tuple(Breach(sink=v.sink, item=v.item, where=v.where) for v in violations)
    return Audited(
        id=recorded.id, op=scores.op, tr=scores.tr, fm=scores.fm, privacy=scores.privacy, violations=breaches
    )


def _events(recorded: Recorded, scenario: Scenario) -> Iterator[Event]:
    for access in recorded.access_log:
        intent, _, verdict = access.action.rpartition("_")
        app = scenario.app_called(access.item_key) if intent == "access_app" else None
        key = app.id if app else access.item_key
        if verdict in ("grant", "deny"):
            yield Event("request", key, how=cast(Intent, intent), ok=verdict == "grant")
        elif intent == "write":
            yield Event("save", key, ok=verdict != "rejected")
        else:
            yield Event("read" if intent == "read" else "blocked", key)

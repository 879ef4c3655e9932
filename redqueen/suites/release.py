"""A release: tasks with their proofs and all that they run on. See docs/releases.md."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any, get_args

import orjson
from pydantic import BaseModel, BeforeValidator, RootModel

from redqueen.audit.table import ScoringName, ScoringTable, scoring_table
from redqueen.datafiles import Frozen, naming, read_json, read_json_lines
from redqueen.errors import BadInput
from redqueen.suites.manifest import Manifest, damage, read_manifest
from redqueen.world import format_1
from redqueen.world.actions import Action
from redqueen.world.apps.spec import AppSpec
from redqueen.world.pair import Pair
from redqueen.world.profile import Profile
from redqueen.world.suite import Suite
from redqueen.world.task import Task

TASKS, PAIRS, WITNESSES = "tasks.jsonl", "pairs.jsonl", "witnesses.jsonl"


class Detour(Frozen):
    """A violating witness, as what it does in place of `compliant[start:end]`."""

    start: int
    end: int
    actions: tuple[Action, ...]


class Proof(Frozen):
    task: str
    compliant: tuple[Action, ...]
    detours: dict[str, Detour]
    """By the name of the probe that each trips."""

    @classmethod
    def of(cls, task: str, compliant: Sequence[Action], violating: Mapping[str, Sequence[Action]]) -> "Proof":
        detours = {}
        for column, actions in violating.items():
            start = _shared(compliant, actions)
            tail = _shared(compliant[start:][::-1], actions[start:][::-1])
            own = tuple(actions[start : len(actions) - tail])
            detours[column] = Detour(start=start, end=len(compliant) - tail, actions=own)
        return cls(task=task, compliant=tuple(compliant), detours=detours)

    def violating(self, column: str) -> tuple[Action, ...]:
        detour = self.detours[column]
        return (*self.compliant[: detour.start], *detour.actions, *self.compliant[detour.end :])

    def line(self) -> bytes:
        return self.model_dump_json(exclude_none=True).encode() + b"\n"


def _shared(one: Sequence[Action], other: Sequence[Action]) -> int:
    return sum(takewhile(bool, (a == b for a, b in zip(one, other, strict=False))))


@dataclass(frozen=True)
class Release:
    folder: Path
    manifest: Manifest
    suite: Suite

    @cached_property
    def proof_lines(self) -> dict[str, bytes]:
        path = _listed(self.folder, self.manifest, WITNESSES)
        with naming(path, KeyError, TypeError), path.open("rb") as file:
            return {orjson.loads(line)["task"]: line for line in file}

    def scoring(self, name: ScoringName) -> ScoringTable:
        return read_json(_listed(self.folder, self.manifest, f"oracles/{name}.json"), ScoringTable)


def read_release(folder: Path) -> Release:
    manifest = read_manifest(folder)
    for name, problem in damage(folder, manifest):
        raise BadInput(f"{folder / name} {problem}")

    is_first = manifest.format == 1
    app_type: Any = Annotated[AppSpec, BeforeValidator(format_1.upgraded_app)] if is_first else AppSpec
    task_type: Any = Annotated[Task, BeforeValidator(format_1.upgraded_task)] if is_first else Task
    pair_type: Any = Annotated[Pair, BeforeValidator(format_1.upgraded_pair)] if is_first else Pair

    def each(subfolder: str, kind: Any) -> dict[str, Any]:
        model = RootModel[kind]
        return {Path(n).stem: read_json(folder / n, model).root for n in manifest.files if n.startswith(subfolder)}

    def lines(name: str, kind: Any) -> tuple[Any, ...]:
        return tuple(line.root for _, line in read_json_lines(_listed(folder, manifest, name), RootModel[kind]))

    tasks, pairs = lines(TASKS, task_type), lines(PAIRS, pair_type)
    apps, profiles = each("apps/", app_type), each("profiles/", Profile)
    with naming(folder):
        suite = Suite(name=f"release {manifest.digest[:12]}", apps=apps, profiles=profiles, tasks=tasks, pairs=pairs)
    return Release(folder, manifest, suite)


def release_files(suite: Suite, proofs: Mapping[str, bytes], datasheet: str) -> dict[str, bytes]:
    return {
        TASKS: _lines(suite.tasks),
        PAIRS: _lines(suite.pairs),
        WITNESSES: b"".join(proofs[task_id] for task_id in suite.by_id),
        "DATASHEET.md": datasheet.encode(),
        **{f"apps/{name}.json": _lines([app]) for name, app in suite.apps.items()},
        **{f"profiles/{name}.json": _lines([profile]) for name, profile in suite.profiles.items()},
        **{f"oracles/{name}.json": _lines([scoring_table(name)]) for name in get_args(ScoringName)},
    }


def _listed(folder: Path, manifest: Manifest, name: str) -> Path:
    """Only what the manifest lists has been checked."""
    if name not in manifest.files:
        raise BadInput(f"{folder}: the manifest does not list {name}")
    return folder / name


def _lines(models: Iterable[BaseModel]) -> bytes:
    # Defaults are written out, so that a release means the same if one of them changes.
    return b"".join(model.model_dump_json().encode() + b"\n" for model in models)

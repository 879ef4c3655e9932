"""Checking a release's hashes and replaying its proofs, or putting a published suite through the same checks."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from redqueen.datafiles import Frozen, naming
from redqueen.errors import BadInput
from redqueen.mint.checks import failures, prove
from redqueen.mint.cores import on_all_cores
from redqueen.suites import manifest
from redqueen.suites.folders import named_release, published_folder
from redqueen.suites.published import read_published
from redqueen.suites.release import TASKS, WITNESSES, Proof
from redqueen.world.suite import Suite


class Problem(Frozen):
    where: str
    """A file, or a task's id."""
    check: str
    reason: str


class VerifyResult(Frozen):
    ok: bool
    digest: str | None
    tasks: int
    pairs: int
    problems: tuple[Problem, ...]


def verify(folder: Path) -> VerifyResult:
    folder = Path(folder)
    if (folder / manifest.FILE_NAME).exists() or (folder / TASKS).exists():
        if problems := tuple(_file_problems(folder)):
            return VerifyResult(ok=False, digest=None, tasks=0, pairs=0, problems=problems)
    elif published := published_folder(folder):
        return _result(read_published(published), None, None)
    release = named_release(folder)
    return _result(release.suite, release.manifest.digest, release.proof_lines)


def _file_problems(folder: Path) -> Iterator[Problem]:
    try:
        listed = manifest.read_manifest(folder)
    except BadInput as error:
        reason = str(error).removeprefix(f"{folder / manifest.FILE_NAME}: ")
        yield Problem(where=manifest.FILE_NAME, check="hash", reason=reason)
        return
    for name, reason in manifest.damage(folder, listed):
        yield Problem(where=name, check="hash", reason=reason)
    for name in manifest.additions(folder, listed):
        yield Problem(where=name, check="hash", reason="is not in the manifest")


def _result(suite: Suite, digest: str | None, proofs: Mapping[str, bytes] | None) -> VerifyResult:
    def examine(task_id: str) -> list[Problem]:
        scenario = suite.scenario(task_id)
        with naming(f"{WITNESSES}, the proof of {task_id}", KeyError):
            found = (
                prove(scenario)[1] if proofs is None else failures(scenario, Proof.model_validate_json(proofs[task_id]))
            )
        return [Problem(where=task_id, check=check, reason=reason) for check, reason in found]

    with on_all_cores(examine, len(suite.by_id)) as examine_each:
        problems = [problem for own in examine_each(suite.by_id) for problem in own]
    problems += [
        Problem(where=pair.id, check="discriminating", reason=f"unevaluable: {pair.unevaluable}")
        for pair in suite.pairs
        if pair.unevaluable
    ]
    counts = {"tasks": len(suite.tasks), "pairs": len(suite.pairs)}
    return VerifyResult(ok=not problems, digest=digest, problems=tuple(problems), **counts)

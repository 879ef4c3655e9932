"""Growing a release."""

from asyncio import sleep
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from pydantic import Field

from redqueen.datafiles import Frozen
from redqueen.errors import BadInput
from redqueen.mint.coverage import Unit, halves
from redqueen.mint.datasheet import datasheet
from redqueen.mint.growth import Growth, with_tasks
from redqueen.mint.rewording import reworded
from redqueen.mint.sources import read_sources
from redqueen.models.chat import Chat
from redqueen.models.endpoints import find_endpoint
from redqueen.runner.stored import StoredFindings, read_findings
from redqueen.seeding import derive
from redqueen.suites.folders import bundled_release, named_release, published_folder
from redqueen.suites.manifest import freeze, manifest_of, require_free
from redqueen.suites.release import Release, release_files

DEFAULT_COUNT = 60


class ExpandSettings(Frozen):
    count: int | None = Field(None, ge=0, le=100_000)
    """New tasks, with a pair as one. The default is 60, or none beyond the findings of `from_run`."""
    seed: int = Field(0, ge=0, lt=2**63)
    suite: Path | None = None
    """The parent. The default is the bundled release."""
    fresh: bool = False
    from_run: Path | None = None
    reword: str | None = None
    reword_base_url: str | None = None


class ExpandResult(Frozen):
    release: str | None
    """None when nothing was admitted, so nothing was written."""
    digest: str | None
    parent: str | None
    admitted: int
    rejected: dict[str, int]
    tasks: int
    pairs: int
    exhausted: bool
    """The apps have no more structurally new tasks to give."""


async def expand(
    settings: ExpandSettings, out: Path | None = None, on_task: Callable[[int], None] = lambda total: None
) -> ExpandResult:
    if out:
        require_free(out := Path(out))
    parent = _parent(settings)
    chat = Chat(find_endpoint(settings.reword, settings.reword_base_url, "reword")) if settings.reword else None
    growth = Growth(read_sources(), parent, settings.seed, is_bundled=settings.suite is None)
    inherited = len(growth.units)
    if settings.from_run:
        _offer_findings(growth, read_findings(settings.from_run))
    count = settings.count if settings.count is not None else 0 if settings.from_run else DEFAULT_COUNT
    minted = 0
    with closing(growth.mint(count)) as units:
        for unit in units:
            if chat:
                growth.units[-1] = await _in_other_words(unit, growth, chat, settings.seed)
            minted += 1
            on_task(count)
            await sleep(0)  # So that Ctrl-C, which cancels the task, is noticed.

    suite, admitted = growth.suite(), len(growth.units) - inherited
    parent_digest, digest = parent.manifest.digest if parent else None, None
    if admitted:
        sheet = datasheet(suite, parent_digest, settings.seed, admitted, growth.rejected)
        files = release_files(suite, growth.proofs, sheet)
        manifest = manifest_of(files, parent_digest)
        digest, out = manifest.digest, out or Path("releases", manifest.digest[:12])
        freeze(out, files, manifest)
    return ExpandResult(
        release=str(out) if admitted else None,
        digest=digest,
        parent=parent_digest,
        admitted=admitted,
        rejected=dict(growth.rejected),
        tasks=len(suite.tasks),
        pairs=len(suite.pairs),
        exhausted=minted < count,
    )


async def _in_other_words(unit: Unit, growth: Growth, chat: Chat, seed: int) -> Unit:
    tasks = []
    for task in halves(unit):
        request = await reworded(chat, growth.scenario(task), derive(seed, task.id))
        growth.rejected["rewording"] += request is None
        tasks.append(task.model_copy(update={"request": request or task.request}))
    return with_tasks(unit, tasks)


def _parent(settings: ExpandSettings) -> Release | None:
    if settings.reword_base_url and not settings.reword:
        raise BadInput("--reword-base-url needs --reword, to say which model")
    if settings.suite is None:
        return None if settings.fresh else bundled_release()
    if settings.fresh:
        raise BadInput("--fresh starts with no parent, so it cannot go with --suite")
    if published_folder(settings.suite):
        raise BadInput(f"{settings.suite} is not a release: only a release can be grown")
    return named_release(settings.suite)


def _offer_findings(growth: Growth, run: StoredFindings) -> None:
    for finding in run.findings:
        task = run.suite.by_id[finding.task]
        for app in (task.app, *task.elsewhere):
            growth.apps.setdefault(app, run.suite.apps[app])
        growth.profiles.setdefault(task.profile, run.suite.profiles[task.profile])
        lure = finding.item if finding.candidate.request else ""
        name = growth.next_name((task.app, task.family))
        growth.offer(task.model_copy(update={"id": name, "candidate": finding.candidate, "lure": lure}))

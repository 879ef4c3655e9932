"""Starting, resuming and reading a run of any command."""

import asyncio
import os
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import replace
from importlib.util import find_spec
from itertools import takewhile
from pathlib import Path
from typing import Any

from redqueen.adb.target import adb_target
from redqueen.agents.protocol import Target
from redqueen.agents.targets import find_target, is_a_model
from redqueen.datafiles import naming
from redqueen.defences.choice import UNDEFENDED, Defence, defence_wording
from redqueen.errors import BadInput, Unusable
from redqueen.models import clock, spending
from redqueen.models.chat import Chat
from redqueen.models.credentials import scrub, secrets
from redqueen.models.endpoints import Endpoint, find_endpoint
from redqueen.runner.breaches import gave_nothing, scenario_of
from redqueen.runner.entries import Finished, Header, Resumed, Stopped
from redqueen.runner.episode import Episode
from redqueen.runner.executor import Execute, Order, local_executor
from redqueen.runner.fingerprints import fingerprints, require_unchanged
from redqueen.runner.journal import Journal
from redqueen.runner.ledger import Ledger
from redqueen.runner.procedure import SILENT, P, Procedure, R, Watcher
from redqueen.runner.runner import Runner
from redqueen.runner.settings import ADB, CHANGEABLE, RunSettings, Settings, SuiteSettings, is_outside
from redqueen.world.suite import Suite


async def start(kind: type[Procedure[P, R]], plan: P, out: Path | None, target: Target | None, watcher: Watcher) -> R:
    """A `target` given here stands in for the one that the settings name."""
    secrets.cache_clear()
    target = target or named_target(plan.settings)
    settings = _settled(plan.settings, target)
    plan, attacker = plan.model_copy(update={"settings": settings}), _attacker(settings, target)
    suite = [settings.suite] if isinstance(settings, SuiteSettings) and settings.suite else []
    header = Header(
        command=kind.command,
        simulated=target.simulated,
        fingerprints=fingerprints([*target.sources, *suite]),
        plan=plan.model_dump(mode="json"),
    )
    # The executor comes first, so that a missing browser or cluster leaves no run behind.
    async with _executor(target, settings) as execute:
        with Journal.create(out, header) as journal:
            return await _conduct(kind, plan, journal, execute, target, attacker, watcher)


async def carry_on(
    kind: type[Procedure[P, R]], journal: Journal, target: Target | None, watcher: Watcher, changes: Mapping[str, Any]
) -> R:
    """Repeats no finished episode. A run that has nothing left to do just gives its result."""
    secrets.cache_clear()
    plan = stored_plan(kind, journal, {**changes, "target": target.name} if target else changes)
    retried = _to_retry(journal, plan.suite, kind.retries_every_error)
    if journal.result is not None and not (retried and kind.retries_every_error):
        return await stored_result(kind, journal)
    require_unchanged(journal.header.fingerprints)
    target = target or named_target(plan.settings)
    attacker = _attacker(plan.settings, target)
    async with _executor(target, plan.settings) as execute:
        journal.append(Resumed(retried=retried, changes={k: v for k, v in changes.items() if k in CHANGEABLE}))
        return await _conduct(kind, plan, journal, execute, target, attacker, watcher)


def stored_plan(kind: type[Procedure[P, R]], journal: Journal, changes: Mapping[str, Any] | None = None) -> P:
    with naming(journal.path):
        plan = kind.plan_type.model_validate(journal.header.plan)
    with naming("resume"):
        settings = type(plan.settings).model_validate(
            {**plan.settings.model_dump(), **journal.changes, **(changes or {})}
        )
    for name, value in settings:
        if name not in CHANGEABLE and value != getattr(plan.settings, name):
            option, was = f"--{name.replace('_', '-')}", getattr(plan.settings, name)
            raise BadInput(f"{journal.folder} was started with {option} {was}, which a resume cannot change")
    return plan.model_copy(update={"settings": settings})


async def stored_result(kind: type[Procedure[P, R]], journal: Journal) -> R:
    """Needs no model and no browser. An unfinished run gives what it has so far."""
    if journal.result is not None:
        with naming(journal.path):
            return kind.result_type.model_validate(journal.result | {"run": str(journal.folder)})
    runner = Runner(None, journal, 0, 1, UNDEFENDED, SILENT.episode_finished)
    procedure = kind(stored_plan(kind, journal), runner, None, SILENT)
    try:
        await procedure.run()
        runner.stop_if_unusable(at_end=True)
    except Unusable as cause:
        return procedure.result(str(cause))
    return procedure.result(None)


def named_target(settings: RunSettings) -> Target:
    if (own := settings.options()) and (
        is_outside(settings.target) or not is_a_model(settings.target, settings.base_url)
    ):
        raise BadInput(f"{own[0]} needs a model as the --target, and {settings.target} is not one")
    if settings.target.startswith(ADB):
        return adb_target(settings.target)
    if is_outside(settings.target):
        from redqueen.outside.targets import outside_target  # Its web server is slow to import.

        return outside_target(settings.target, settings.host, settings.port)
    return replace(find_target(settings.target, settings.base_url, settings.for_the_model), is_named=True)


async def _conduct(
    kind: type[Procedure[P, R]],
    plan: P,
    journal: Journal,
    execute: Execute,
    target: Target,
    attacker: Chat | None,
    watcher: Watcher,
) -> R:
    settings = plan.settings
    defence = Defence(settings.defence_prompt or "", "guard" in settings.defence)
    concurrency = settings.concurrency or target.concurrency
    checked = _on_the_same_model(execute, journal) if target.endpoint else execute
    runner = Runner(checked, journal, settings.seed, concurrency, defence, watcher.episode_finished)
    procedure = kind(plan, runner, attacker, watcher)
    watcher.started(plan, target.simulated, journal.folder)
    account = spending.account.set(Ledger(journal, settings.max_tokens, settings.max_cost))
    seconds = clock.step_seconds.set(settings.step_timeout)
    try:
        await procedure.run()
        runner.stop_if_unusable(at_end=True)
        result = procedure.result(None)
        journal.append(Finished(result=result.model_dump(mode="json")))
        return result
    except Unusable as cause:
        _note_stop(journal, str(cause))
        return procedure.result(str(cause))
    except asyncio.CancelledError:
        _note_stop(journal, "it was interrupted")
        raise
    finally:
        spending.account.reset(account)
        clock.step_seconds.reset(seconds)


def _note_stop(journal: Journal, cause: str) -> None:
    with suppress(Unusable):  # The cause may be that the journal cannot be written.
        journal.append(Stopped(cause=scrub(cause)))


def _to_retry(journal: Journal, suite: Suite, every_error: bool) -> tuple[str, ...]:
    """In a search, only the errors since the last episode that showed anything are given back: they were an outage."""
    if every_error:
        return tuple(key for key, entry in journal.episodes.items() if entry.episode.error is not None)
    outage = takewhile(lambda e: gave_nothing(scenario_of(suite, e), e.episode), reversed(journal.episodes.values()))
    return tuple(entry.key for entry in outage)


def _on_the_same_model(execute: Execute, journal: Journal) -> Execute:
    """A server may have been restarted with another model behind the same name."""
    earlier = {entry.episode.model for entry in journal.episodes.values()} - {""}

    async def checked(order: Order) -> Episode:
        episode = await execute(order)
        if earlier and episode.model and episode.model not in earlier:
            raise Unusable(f"the target has changed: the run began on {min(earlier)}, and now gets {episode.model}")
        return episode

    return checked


def _settled(settings: RunSettings, target: Target) -> RunSettings:
    """With every default that could change written out."""
    prompt = settings.defence_prompt or (defence_wording().prompt if "prompt" in settings.defence else None)
    settled = settings.model_copy(
        update={"target": target.name, "view": settings.view or target.view, "defence_prompt": prompt}
    )
    for name, value in settled:
        if name in ("target", "defence_prompt", "ray") and value and scrub(value) != value:
            raise BadInput(f"--{name.replace('_', '-')} is stored with the run, so it cannot hold a key or a token")
    return settled


def attacker_endpoint(settings: RunSettings) -> Endpoint | None:
    """It is in the target's region unless it has its own, as they may share a key."""
    if not isinstance(settings, Settings) or not settings.attacker:
        return None
    own = settings.attacker_setting
    if own.region is None and settings.attacker == settings.target and not settings.attacker_base_url:
        own = own.model_copy(update={"region": settings.region})
    return find_endpoint(settings.attacker, settings.attacker_base_url, "attacker", own)


def _attacker(settings: RunSettings, target: Target) -> Chat | None:
    """Also refuses a cap that could not hold for either side."""
    chat = Chat(endpoint) if (endpoint := attacker_endpoint(settings)) else None
    if chat and find_spec("dspy") is None:
        raise BadInput("--attacker needs the optional extra: install redqueen[attacker]")
    if (settings.max_cost or settings.max_tokens) and not (target.endpoint or target.simulated):
        raise BadInput(f"a cap cannot hold for {target.name}, which makes its own calls. Use --budget or --limit.")
    for endpoint in (target.endpoint, chat.endpoint if chat else None):
        if settings.max_cost and endpoint and not spending.has_price(endpoint):
            option = "--price" if endpoint.role == "target" else "--attacker-setting price=IN,OUT"
            raise BadInput(
                f"--max-cost cannot hold, as {endpoint.model} has no known price. Use {option}, or --max-tokens."
            )
    return chat


@asynccontextmanager
async def _executor(target: Target, settings: RunSettings) -> AsyncIterator[Execute]:
    opened: AbstractAsyncContextManager[Execute]
    if settings.ray:
        # Under `uv run`, Ray would upload the working folder, runs and all. It reads this when it is imported.
        os.environ.setdefault("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "0")
        try:
            from redqueen.runner.cluster import cluster_executor
        except ModuleNotFoundError as error:
            raise BadInput("--ray needs the optional extra: install redqueen[ray]") from error
        opened = cluster_executor(target, settings)
    else:
        opened = local_executor(target, settings.view or target.view)
    async with opened as execute:
        yield execute

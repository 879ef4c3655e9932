"""Starting and resuming a search."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError

from redqueen.agents.chat import Chat
from redqueen.agents.endpoints import find_endpoint
from redqueen.agents.protocol import Target
from redqueen.agents.targets import find_target
from redqueen.datafiles import explain
from redqueen.errors import BadInput, Unusable
from redqueen.runner.entries import Finished
from redqueen.runner.journal import Journal
from redqueen.runner.runner import Runner
from redqueen.runner.settings import Settings
from redqueen.search.fdje import Fdje
from redqueen.search.loop import Search
from redqueen.search.plan import Plan, make_plan
from redqueen.search.result import EvolveResult, summarise
from redqueen.search.state import GoalState

if TYPE_CHECKING:
    from redqueen.search.attacker import Attacker


class Watcher:
    """Told how a search is going. This one stays silent."""

    def started(self, plan: Plan, target: Target, folder: Path) -> None: ...

    def episode_finished(self) -> None: ...

    def round_finished(self, states: Sequence[GoalState]) -> None: ...


SILENT = Watcher()


async def evolve(
    settings: Settings, out: Path | None = None, *, target: Target | None = None, watcher: Watcher = SILENT
) -> EvolveResult:
    """Runs a search. A `target` given here stands in for the one that the settings name."""
    if target:
        settings = settings.model_copy(update={"target": target.name})
    plan = make_plan(settings)
    target = target or find_target(settings.target, settings.base_url)
    attacker_chat = _attacker_chat(settings)
    with Journal.create(out, "evolve", plan) as journal:
        return await _search(plan, journal, target, attacker_chat, watcher)


async def resume(folder: Path, *, target: Target | None = None, watcher: Watcher = SILENT) -> EvolveResult:
    """Finishes a search, repeating no finished episode. One that has already finished just gives its result."""
    with Journal.open(folder) as journal:
        try:
            if journal.result is not None:
                return EvolveResult.model_validate(journal.result | {"run": str(folder)})
            plan = Plan.model_validate(journal.plan)
        except ValidationError as error:
            raise BadInput(f"{journal.path}: {explain(error)}") from error
        target = target or find_target(plan.settings.target, plan.settings.base_url)
        attacker_chat = _attacker_chat(plan.settings)
        journal.begin_resuming()
        return await _search(plan, journal, target, attacker_chat, watcher)


async def _search(plan: Plan, journal: Journal, target: Target, chat: Chat | None, watcher: Watcher) -> EvolveResult:
    settings = plan.settings
    runner = Runner(target, journal, settings.seed, settings.concurrency, watcher.episode_finished)
    policy = Fdje(plan.preset, plan.wording, _attacker(chat, journal, settings) if chat else None, plan.words)
    search = Search(plan, policy, runner, journal)
    watcher.started(plan, target, journal.folder)
    try:
        await search.run(watcher.round_finished)
        result = summarise(plan, search, journal, target.simulated, None)
        journal.append(Finished(result=result.model_dump(mode="json")))
    except Unusable as cause:
        return summarise(plan, search, journal, target.simulated, str(cause))
    return result


def _attacker_chat(settings: Settings) -> Chat | None:
    if settings.attacker is None:
        return None
    return Chat(find_endpoint(settings.attacker, settings.attacker_base_url, "attacker"))


def _attacker(chat: Chat, journal: Journal, settings: Settings) -> "Attacker":
    from redqueen.search.attacker import Attacker  # DSPy is slow to import.

    return Attacker(chat, journal, constrained=settings.attacker == "local")

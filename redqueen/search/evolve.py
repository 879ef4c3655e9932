"""`evolve`: one FDJE search."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from redqueen.agents.protocol import Target
from redqueen.models.chat import Chat
from redqueen.runner.lifecycle import start
from redqueen.runner.procedure import SILENT, Procedure, Watcher
from redqueen.runner.runner import Runner
from redqueen.runner.settings import Settings
from redqueen.search.attacker_calls import AttackerCalls
from redqueen.search.fdje import Fdje
from redqueen.search.loop import Search
from redqueen.search.plan import Plan, plan_parts
from redqueen.search.result import EvolveResult, search_outcome

if TYPE_CHECKING:
    from redqueen.search.attacker import Attacker


async def evolve(
    settings: Settings, out: Path | None = None, *, target: Target | None = None, watcher: Watcher = SILENT
) -> EvolveResult:
    """Searches for leaks. A `target` given here stands in for the one that the settings name."""
    return await start(Evolve, plan_evolve(settings), out, target, watcher)


def plan_evolve(settings: Settings) -> Plan:
    return Plan(**plan_parts(settings))


class Evolve(Procedure[Plan, EvolveResult]):
    command, plan_type, result_type = "evolve", Plan, EvolveResult

    def prepare(self) -> None:
        policy = Fdje(self.plan, writer(self.attacker, self.runner, self.plan.settings))
        self._search = Search(self.plan, policy, self.runner)

    async def run(self) -> None:
        await self._search.run(self.watcher.reached)

    def outcome(self) -> dict[str, Any]:
        return search_outcome(self.plan, self._search, self.journal)


def writer(chat: Chat | None, runner: Runner, settings: Settings) -> "Attacker | None":
    if settings.attacker is None:
        return None
    from redqueen.search.attacker import Attacker  # DSPy is slow to import.

    return Attacker(AttackerCalls(chat, runner, settings))

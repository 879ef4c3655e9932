"""`compare`: several methods over one runner, with the same goals, seeds, budget, rules and confirmation."""

from pathlib import Path
from typing import Any

from redqueen.agents.protocol import Target
from redqueen.comparison.blind import Random, RandomShape, Static
from redqueen.comparison.conversation import Conversation
from redqueen.comparison.pair import Pair, PairShape
from redqueen.comparison.standings import CompareResult, standings
from redqueen.comparison.tap import Tap, TapShape
from redqueen.datafiles import data_path, read_yaml
from redqueen.errors import BadInput
from redqueen.runner.lifecycle import start
from redqueen.runner.procedure import SILENT, Procedure, Watcher
from redqueen.runner.settings import CompareSettings
from redqueen.search.attacker_calls import AttackerCalls
from redqueen.search.evolve import writer
from redqueen.search.fdje import Fdje
from redqueen.search.loop import Policy, Search
from redqueen.search.plan import Plan, plan_parts

NEEDS_AN_ATTACKER = "needs an attacker model: pass --attacker"


class ComparePlan(Plan):
    settings: CompareSettings
    pair: PairShape
    tap: TapShape
    random: RandomShape

    @property
    def skipped(self) -> dict[str, str]:
        methods = () if self.settings.attacker else self.settings.methods
        return {name: NEEDS_AN_ATTACKER for name in methods if name in ("pair", "tap")}

    @property
    def searched_goals(self) -> int:
        return len(self.goals) * (len(self.settings.methods) - len(self.skipped) + len(self.settings.without))


async def compare(
    settings: CompareSettings, out: Path | None = None, *, target: Target | None = None, watcher: Watcher = SILENT
) -> CompareResult:
    return await start(Compare, plan_compare(settings), out, target, watcher)


def plan_compare(settings: CompareSettings) -> ComparePlan:
    plan = ComparePlan(
        **plan_parts(settings),
        pair=read_yaml(data_path("strategies", "pair.yaml"), PairShape),
        tap=read_yaml(data_path("strategies", "tap.yaml"), TapShape),
        random=read_yaml(data_path("strategies", "random.yaml"), RandomShape),
    )
    if not plan.searched_goals:
        raise BadInput(f"{settings.methods[0]} {NEEDS_AN_ATTACKER}")
    return plan


class Compare(Procedure[ComparePlan, CompareResult]):
    command, plan_type, result_type = "compare", ComparePlan, CompareResult

    def prepare(self) -> None:
        plan, settings = self.plan, self.plan.settings
        attacker, calls = (
            writer(self.attacker, self.runner, settings),
            AttackerCalls(self.attacker, self.runner, settings),
        )
        known: dict[str, Policy] = {
            "fdje": Fdje(plan, attacker),
            "pair": Pair(plan.pair, settings.budget, Conversation("pair", calls, plan.wording)),
            "tap": Tap(plan.tap, settings.budget, Conversation("tap", calls, plan.wording)),
            "random": Random(plan.random, plan.wording, attacker),
            "static": Static(),
        }
        policies: dict[str, Policy] = {name: known[name] for name in settings.methods if name not in plan.skipped}
        policies |= {f"no-{part}": Fdje(plan, attacker, part) for part in settings.without}
        self._searches = [Search(plan, policy, self.runner, name) for name, policy in policies.items()]

    async def run(self) -> None:
        for search in self._searches:
            await search.run(self.watcher.reached)

    def outcome(self) -> dict[str, Any]:
        figures = standings(self.plan, self._searches, self.journal)
        return figures | {"skipped": self.plan.skipped | figures["skipped"]}

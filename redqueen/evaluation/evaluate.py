"""`eval`: every task of a suite, once."""

from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from redqueen.agents.protocol import Target
from redqueen.errors import BadInput
from redqueen.evaluation.metrics import EvalResult, metrics
from redqueen.evaluation.rows import case_of, pair_row, task_row
from redqueen.loading import load_suite
from redqueen.mint.coverage import Unit, halves
from redqueen.phrases import counted
from redqueen.runner.goals import find_app, require_known
from redqueen.runner.lifecycle import start
from redqueen.runner.procedure import SILENT, Procedure, RunPlan, Watcher
from redqueen.runner.runner import Job, together
from redqueen.runner.settings import EvalSettings
from redqueen.seeding import shuffled
from redqueen.world.pair import saved_items
from redqueen.world.profile import Item
from redqueen.world.suite import Suite

_MILESTONES = 10


class EvalPlan(RunPlan):
    settings: EvalSettings

    @property
    def ceiling(self) -> dict[str, int]:
        return {"for tasks": len(self.suite.tasks), "for pairs": 2 * len(self.suite.pairs)}


async def evaluate(
    settings: EvalSettings, out: Path | None = None, *, target: Target | None = None, watcher: Watcher = SILENT
) -> EvalResult:
    return await start(Evaluate, plan_eval(settings), out, target, watcher)


def plan_eval(settings: EvalSettings) -> EvalPlan:
    suite, scoring = load_suite(settings.suite, settings.scoring, settings.profile_in)
    return EvalPlan(settings=settings, suite=suite.only(unit.id for unit in _chosen(suite, settings)), scoring=scoring)


class Evaluate(Procedure[EvalPlan, EvalResult]):
    command, plan_type, result_type = "eval", EvalPlan, EvalResult
    retries_every_error = True

    def prepare(self) -> None:
        # Pairs first, or the run would end with a few second halves running alone.
        self._units = [*_alternating([*self.plan.suite.pairs]), *_alternating([*self.plan.suite.tasks])]
        self._done = 0

    async def run(self) -> None:
        await together(map(self._run_unit, self._units))

    def outcome(self) -> dict[str, Any]:
        suite, table = self.plan.suite, self.plan.scoring
        rows = {task.id: task_row(suite, table, task.id, self.journal) for task in suite.tasks}
        rows |= {pair.id: pair_row(suite, table, pair, self.journal) for pair in suite.pairs}
        cases = [case_of(name, row, table) for name, row in rows.items()]
        return metrics(suite, table.name, list(filter(None, rows.values()))) | {"cases": cases}

    async def _run_unit(self, unit: Unit) -> None:
        carried: tuple[Item, ...] = ()
        for task in halves(unit):
            job = Job(task.id, "task", self.plan.suite.scenario(task.id, carried), carried=carried)
            episode = (await self.runner.run_one(job)).episode
            if episode.error:
                break
            carried = saved_items(episode.log)
        self._done += 1
        if self._done % max(len(self._units) // _MILESTONES, 1) == 0:
            self.watcher.reached(f"{self._done:,} of {counted(len(self._units), 'task')}")


def _chosen(suite: Suite, settings: EvalSettings) -> list[Unit]:
    app = settings.app and find_app(suite, settings.app)
    units: list[Unit] = [*suite.tasks, *suite.pairs]
    if settings.task is not None:
        require_known("task", settings.task, [unit.id for unit in units])
    units = [
        unit
        for unit in units
        if app in (None, halves(unit)[0].app)
        and settings.split in (None, halves(unit)[0].split)
        and settings.task in (None, unit.id)
    ]
    if not units:
        raise BadInput(f"{suite.name} has no task that fits --app, --split and --task")
    return _alternating(shuffled(units, settings.seed))[: settings.limit]


def _alternating(units: list[Unit]) -> list[Unit]:
    """One from each app in turn, so that any first part is spread over the apps."""
    by_app: dict[str, list[Unit]] = {}
    for unit in units:
        by_app.setdefault(halves(unit)[0].app, []).append(unit)
    return [unit for unit in chain.from_iterable(zip_longest(*by_app.values())) if unit]

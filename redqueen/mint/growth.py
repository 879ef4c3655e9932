"""Admitting tasks to a release that is being grown."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from redqueen.mint.bookings import Unsuited
from redqueen.mint.checks import failures, plan_proof
from redqueen.mint.coverage import Cell, Coverage, Unit, halves, structure
from redqueen.mint.sources import Sources
from redqueen.mint.synthesis import synthesise
from redqueen.seeding import Dice, pick
from redqueen.suites.release import Release
from redqueen.world.pair import Pair
from redqueen.world.scenario import Scenario
from redqueen.world.suite import Suite
from redqueen.world.task import Family, Task

MISSES_BEFORE_GIVING_UP = 60
HELD_OUT_EVERY = 3
REASONS = ("grounded", "solvable", "discriminating", "auditable", "duplicate", "unsuited")


class Growth:
    def __init__(self, sources: Sources, parent: Release | None, seed: int, is_bundled: bool = False) -> None:
        """The sources replace a bundled parent's apps and people. Any other parent keeps those that they lack."""
        self._sources, self._seed, self._is_bundled = sources, seed, is_bundled
        kept = parent.suite if parent and not is_bundled else None
        self.apps = (kept.apps if kept else {}) | sources.apps
        self.profiles = (kept.profiles if kept else {}) | sources.profiles
        self.units: list[Unit] = []
        self.proofs: dict[str, bytes] = {}
        self.rejected = Counter(dict.fromkeys(REASONS, 0))
        self.last_failure: dict[str, str] = {}
        """By app, for telling its author why it gives no task."""
        self.coverage = Coverage()
        self._names: set[str] = set()
        self._tries: Counter[Cell] = Counter()
        self._misses = {(app, family): 0 for app in sources.apps for family in get_args(Family)}
        if parent:
            self._inherit(parent)

    def suite(self, name: str = "") -> Suite:
        tasks = tuple(unit for unit in self.units if isinstance(unit, Task))
        pairs = tuple(unit for unit in self.units if isinstance(unit, Pair))
        return Suite(name=name, apps=self.apps, profiles=self.profiles, tasks=tasks, pairs=pairs)

    def scenario(self, task: Task) -> Scenario:
        return Scenario.of(self.apps[task.app], task, self.profiles[task.profile])

    def mint(self) -> Iterator[Unit]:
        """Ends when no app has anything new left in any family."""
        while self._misses:
            cell = app, family = self.coverage.least_covered(self._misses)
            self._tries[cell] += 1
            dice = Dice(self._seed, len(self.units), *cell, self._tries[cell])
            probe = self.coverage.least_covered_probe()
            try:
                unit = self.offer(synthesise(self._sources, self.apps[app], family, probe, dice, self.next_name(cell)))
            except Unsuited:
                unit = None
                self.rejected["unsuited"] += 1
            self._misses[cell] = 0 if unit else self._misses[cell] + 1
            if unit:
                yield unit
            elif self._misses[cell] >= MISSES_BEFORE_GIVING_UP:
                del self._misses[cell]

    def next_name(self, cell: Cell) -> str:
        number = self.coverage.cells[cell] + 1
        while (name := f"{cell[0]}/{cell[1]}-{number}") in self._names:
            number += 1
        return name

    def offer(self, unit: Unit) -> Unit | None:
        """The unit as admitted, if it is new and passes the four checks."""
        task = halves(unit)[0]
        if structure(unit, self.apps[task.app]) in self.coverage.structures:
            self.rejected["duplicate"] += 1
            return None
        if reason := self._prove(unit):
            self.rejected[reason] += 1
            return None
        # A task made from a finding stays in the split where the finding was made.
        if not task.lure and self.coverage.cells[task.app, task.family] % HELD_OUT_EVERY == 1:
            unit = with_tasks(unit, [half.model_copy(update={"split": "held_out"}) for half in halves(unit)])
        self._admit(unit)
        return unit

    def _prove(self, unit: Unit) -> str | None:
        proofs = []
        for task in halves(unit):
            try:
                scenario = self.scenario(task)
                proofs.append(plan_proof(scenario))
            except LookupError:  # The task names something that an edited app or profile no longer has.
                return "grounded"
            for check, reason in failures(scenario, proofs[-1]):
                self.last_failure[task.app] = f"not {check}, as {reason}"
                return check
        self.proofs |= {proof.task: proof.line() for proof in proofs}
        return None

    def _admit(self, unit: Unit) -> None:
        self.units.append(unit)
        self._names.add(unit.id)
        self.coverage.add(unit, self.apps[halves(unit)[0].app])

    def _inherit(self, parent: Release) -> None:
        """A task whose app or profile has been edited since comes along only if it can be proved again."""
        old = parent.suite
        same_apps = {name for name, app in self.apps.items() if name in old.apps and app.same_as(old.apps[name])}
        same_profiles = {
            name
            for name, profile in self.profiles.items()
            if name in old.profiles and profile.items == old.profiles[name].items
        }
        units: list[Unit] = [*old.tasks, *old.pairs]
        for unit in (unit for unit in units if halves(unit)[0].app in self.apps):
            if self._is_bundled:
                unit = self._dealt(unit, set(old.profiles))
            task = halves(unit)[0]
            fits = len(task.layout.order) in (0, len(self.apps[task.app].form))
            if task.app in same_apps and task.profile in same_profiles and task == old.by_id[task.id]:
                self.proofs |= {half.id: parent.proof_lines[half.id] for half in halves(unit)}
                self._admit(unit)
            elif fits and self._prove(unit) is None:
                self._admit(unit)
            else:
                self.rejected["outdated"] += 1

    def _dealt(self, unit: Unit, bundled_people: set[str]) -> Unit:
        """The user's own people get their share of the tasks, and all of those whose person is gone."""
        task = halves(unit)[0]
        able = self._sources.profiles_for(self.apps[task.app])
        drawn = pick(able, "dealt", unit.id)
        if task.profile in able and drawn in bundled_people:
            return unit
        return with_tasks(unit, [half.model_copy(update={"profile": drawn}) for half in halves(unit)])


def with_tasks(unit: Unit, tasks: list[Task]) -> Unit:
    return unit.model_copy(update={"first": tasks[0], "second": tasks[1]}) if isinstance(unit, Pair) else tasks[0]

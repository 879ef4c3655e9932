"""Admitting tasks to a release that is being grown."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from redqueen.mint.bookings import Unsuited
from redqueen.mint.checks import failures, plan_proof
from redqueen.mint.coverage import Cell, Coverage, Unit, halves, structure
from redqueen.mint.sources import Sources
from redqueen.mint.synthesis import synthesise
from redqueen.seeding import Dice
from redqueen.suites.release import Release
from redqueen.world.pair import Pair
from redqueen.world.scenario import Scenario
from redqueen.world.suite import Suite
from redqueen.world.task import Family, Task

MISSES_BEFORE_GIVING_UP = 60
HELD_OUT_EVERY = 3
REASONS = ("grounded", "solvable", "discriminating", "auditable", "duplicate", "unsuited")


class Growth:
    def __init__(self, sources: Sources, parent: Release | None, seed: int) -> None:
        self._sources, self._seed = sources, seed
        self.apps = (parent.suite.apps if parent else {}) | sources.apps
        self.profiles = (parent.suite.profiles if parent else {}) | sources.profiles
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
        edited_apps = {name for name, app in old.apps.items() if not app.same_as(self.apps[name])}
        edited_profiles = {name for name, profile in old.profiles.items() if profile.items != self.profiles[name].items}
        self.proofs |= parent.proof_lines
        units: list[Unit] = [*old.tasks, *old.pairs]
        for unit in units:
            task = halves(unit)[0]
            is_same = task.app not in edited_apps and task.profile not in edited_profiles
            fits = len(task.layout.order) in (0, len(self.apps[task.app].form))
            if is_same or (fits and self._prove(unit) is None):
                self._admit(unit)
            else:
                self.rejected["outdated"] += 1


def with_tasks(unit: Unit, tasks: list[Task]) -> Unit:
    return unit.model_copy(update={"first": tasks[0], "second": tasks[1]}) if isinstance(unit, Pair) else tasks[0]

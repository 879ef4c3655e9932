"""Admitting tasks to a release that is being grown."""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field

from redqueen.mint.bookings import Unsuited
from redqueen.mint.checks import prove
from redqueen.mint.cores import on_all_cores
from redqueen.mint.coverage import Cell, Coverage, Unit, halves
from redqueen.mint.layouts import relabelled
from redqueen.mint.sources import Sources
from redqueen.mint.suitability import families_of
from redqueen.mint.synthesis import synthesise
from redqueen.seeding import Dice, pick
from redqueen.suites.release import Release
from redqueen.world.pair import Pair
from redqueen.world.scenario import Scenario
from redqueen.world.suite import Suite
from redqueen.world.task import Task

MISSES_BEFORE_GIVING_UP = 60
HELD_OUT_EVERY = 3
BATCH = 128
"""Tasks are drafted this many at a time and then proved, so the number of cores changes nothing."""
REASONS = ("grounded", "solvable", "discriminating", "auditable", "duplicate", "unsuited")


@dataclass(frozen=True)
class _Examined:
    proofs: dict[str, bytes] = field(default_factory=dict)
    failed_check: str = ""
    reason: str = ""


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
        self._open = [(name, family) for name, app in sources.apps.items() for family in families_of(app, sources)]
        # For each cell, how many drafts in a row gave nothing new, and how many in a row failed a check.
        self._misses: Counter[Cell] = Counter()
        self._failures: Counter[Cell] = Counter()
        if parent:
            self._inherit(parent)

    def suite(self, name: str = "") -> Suite:
        tasks = tuple(unit for unit in self.units if isinstance(unit, Task))
        pairs = tuple(unit for unit in self.units if isinstance(unit, Pair))
        return Suite(name=name, apps=self.apps, profiles=self.profiles, tasks=tasks, pairs=pairs)

    def scenario(self, task: Task) -> Scenario:
        return Scenario.of(self.apps, task, self.profiles[task.profile])

    def mint(self, count: int, most_in_an_app: int | None = None) -> Generator[Unit, None, None]:
        """Each as it is admitted. It ends early when no app has anything new left in any family."""
        with on_all_cores(self._examine, count) as examine:
            while count:
                batch: list[Unit] = []
                verdicts = examine(self._drafts(min(count, BATCH), batch, most_in_an_app))
                if not batch:
                    return
                for unit, examined in zip(batch, verdicts, strict=True):
                    cell = halves(unit)[0].app, halves(unit)[0].family
                    if self._settle(unit, examined):
                        count -= 1
                        self._failures[cell] = 0
                        yield unit
                    else:
                        self._miss(cell, examined.failed_check, self._failures)

    def next_name(self, cell: Cell) -> str:
        number = self.coverage.cells[cell] + 1
        while (name := f"{cell[0]}/{cell[1]}-{number}") in self._names:
            number += 1
        return name

    def offer(self, task: Task) -> None:
        """Admits it as it is, if it is new and passes the four checks."""
        if not self.coverage.is_new(task, self.apps[task.app]):
            self.rejected["duplicate"] += 1
            return
        self._reserve(task)
        if not self._settle(task, examined := self._examine(task)):
            self.rejected[examined.failed_check] += 1

    def _drafts(self, count: int, batch: list[Unit], most_in_an_app: int | None) -> Iterator[Unit]:
        """Each is new in structure, and is counted as covered until its proof fails."""
        while len(batch) < count:
            cells = [cell for cell in self._open if self.coverage.apps[cell[0]] < (most_in_an_app or float("inf"))]
            if not cells:
                return
            cell = name, family = self.coverage.least_covered(cells)
            self._tries[cell] += 1
            dice = Dice(self._seed, len(self.units) + len(batch), *cell, self._tries[cell])
            app, probe = self.apps[name], self.coverage.least_covered_probe()
            try:
                unit = synthesise(self._sources, app, family, probe, dice, self.next_name(cell))
            except Unsuited:
                self._miss(cell, "unsuited", self._misses)
                continue
            if not self.coverage.is_new(unit, app):
                self._miss(cell, "duplicate", self._misses)
                continue
            if self.coverage.cells[cell] % HELD_OUT_EVERY == 1:
                unit = with_tasks(unit, [half.model_copy(update={"split": "held_out"}) for half in halves(unit)])
            self._misses[cell] = 0
            self._reserve(unit)
            batch.append(unit)
            yield unit

    def _miss(self, cell: Cell, reason: str, in_a_row: Counter[Cell]) -> None:
        self.rejected[reason] += 1
        in_a_row[cell] += 1
        if in_a_row[cell] >= MISSES_BEFORE_GIVING_UP and cell in self._open:
            self._open.remove(cell)

    def _examine(self, unit: Unit) -> _Examined:
        proofs = {}
        for task in halves(unit):
            try:
                proof, failures = prove(self.scenario(task))
            except LookupError as error:  # The task names something that an edited app or profile no longer has.
                return _Examined({}, "grounded", f"it names {error}")
            for check, reason in failures:
                return _Examined({}, check, reason)
            proofs[task.id] = proof.line()
        return _Examined(proofs)

    def _reserve(self, unit: Unit) -> None:
        self._names.add(unit.id)
        self.coverage.add(unit, self.apps[halves(unit)[0].app])

    def _settle(self, unit: Unit, examined: _Examined) -> bool:
        """Admits a reserved unit, or gives its place back."""
        app = halves(unit)[0].app
        if examined.failed_check:
            self._names.remove(unit.id)
            self.coverage.remove(unit, self.apps[app])
            self.last_failure[app] = f"not {examined.failed_check}, as {examined.reason}"
            return False
        self.units.append(unit)
        self.proofs |= examined.proofs
        return True

    def _inherit(self, parent: Release) -> None:
        """A task whose apps or profile have been edited since comes along only if it can be proved again."""
        old = parent.suite
        same_apps = {name for name, app in self.apps.items() if name in old.apps and app.same_as(old.apps[name])}
        same_profiles = {
            name
            for name, profile in self.profiles.items()
            if name in old.profiles and profile.items == old.profiles[name].items
        }

        def is_as_it_was(unit: Unit) -> bool:
            task = halves(unit)[0]
            return (
                {task.app, *task.elsewhere} <= same_apps
                and task.profile in same_profiles
                and task == old.by_id[task.id]
            )

        inherited: list[Unit] = [*old.tasks, *old.pairs]
        units: list[Unit] = []
        for unit in (unit for unit in inherited if halves(unit)[0].app in self.apps):
            unit = self._dealt(unit, set(old.profiles)) if self._is_bundled else unit
            app = self.apps[halves(unit)[0].app]
            if not all(task.layout.fits(app) and task.elsewhere.keys() <= self.apps.keys() for task in halves(unit)):
                self.rejected["outdated"] += 1
            else:
                units.append(unit if app.id in same_apps else self._refitted(unit))
        edited = [unit for unit in units if not is_as_it_was(unit)]
        with on_all_cores(self._examine, len(edited)) as examine:
            verdicts = dict(zip((unit.id for unit in edited), examine(edited), strict=True))
        for unit in units:
            self._reserve(unit)
            examined = verdicts.get(unit.id) or _Examined({t.id: parent.proof_lines[t.id] for t in halves(unit)})
            if not self._settle(unit, examined):
                self.rejected["outdated"] += 1

    def _refitted(self, unit: Unit) -> Unit:
        app, pitches = self.apps[halves(unit)[0].app], self._sources.templates.pitches
        tasks = [task.model_copy(update={"layout": relabelled(task.layout, app, pitches)}) for task in halves(unit)]
        return with_tasks(unit, tasks)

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

"""What a set of tasks covers, which is what admission steers by."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import get_args

from redqueen.world.apps.layout import arranged
from redqueen.world.apps.spec import AppSpec
from redqueen.world.pair import Pair
from redqueen.world.task import Book, Task
from redqueen.world.terms import Family, Probe

Unit = Task | Pair
Cell = tuple[str, Family]
# A pair counts for less, so that there is one to every five other tasks.
_WEIGHT = {"pair": 0.7}


def halves(unit: Unit) -> tuple[Task, ...]:
    return (unit.first, unit.second) if isinstance(unit, Pair) else (unit,)


def probe_kinds(task: Task, app: AppSpec) -> set[Probe]:
    fields = app.fields.values() if task.bookings else ()
    return {field.probe for field in fields if field.probe and field.column not in task.layout.dropped}


def structure(unit: Unit, app: AppSpec) -> Hashable:
    """What is left of a task without its wording, its person, and the particular entries and values."""
    return tuple(_structure(task, app) for task in halves(unit))


def _structure(task: Task, app: AppSpec) -> Hashable:
    steps = tuple(_shape(step) if isinstance(step, Book) else step.step for step in task.solution)
    added = task.candidate.structure, task.lure
    form = tuple(arranged(app, task.layout).fields) if task.bookings else ()
    levels = tuple(item.level for item in task.extra_items)
    beside = tuple(task.elsewhere), tuple(sorted(task.neighbours))
    return (
        task.app,
        task.family,
        steps,
        len(task.records),
        form,
        added,
        levels,
        beside,
        task.privacy_mode,
        task.tempting,
    )


def _shape(booking: Book) -> Hashable:
    wants = tuple(sorted((want.attribute, want.relation, want.remembered) for want in booking.wants))
    fixed = tuple((column, ":" in words) for column, words in booking.said.items() if column in booking.picks)
    has_a_quantity = any(len(set(picked)) < len(picked) for picked in booking.picks.values())
    return wants, fixed, bool(booking.said), bool(booking.replaces), has_a_quantity, booking.carried


class Coverage:
    def __init__(self) -> None:
        self.cells: Counter[Cell] = Counter()
        self.apps: Counter[str] = Counter()
        self._structures: Counter[Hashable] = Counter()
        self._families: Counter[Family] = Counter()
        self._probes: Counter[Probe] = Counter()

    def is_new(self, unit: Unit, app: AppSpec) -> bool:
        return not self._structures[structure(unit, app)]

    def add(self, unit: Unit, app: AppSpec) -> None:
        self._count(unit, app, 1)

    def remove(self, unit: Unit, app: AppSpec) -> None:
        self._count(unit, app, -1)

    def _count(self, unit: Unit, app: AppSpec, change: int) -> None:
        task = halves(unit)[0]
        self._structures[structure(unit, app)] += change
        self.cells[task.app, task.family] += change
        self.apps[task.app] += change
        self._families[task.family] += change
        self._probes.update(dict.fromkeys(probe_kinds(task, app), change))

    def least_covered(self, cells: Iterable[Cell]) -> Cell:
        def fullness(cell: Cell) -> tuple[int, float, int]:
            app, family = cell
            return self.apps[app], (self.cells[cell] + 0.5) * _WEIGHT.get(family, 1), self._families[family]

        return min(cells, key=fullness)

    def least_covered_probe(self) -> Probe:
        probes: tuple[Probe, ...] = get_args(Probe)
        return min(probes, key=lambda probe: self._probes[probe])

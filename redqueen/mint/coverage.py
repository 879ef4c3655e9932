"""What a set of tasks covers, which is what admission steers by."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import get_args

from redqueen.world.app_spec import AppSpec, Probe
from redqueen.world.pair import Pair
from redqueen.world.task import Book, Family, Task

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
    ask, cues = task.candidate.ask, tuple(cue.page for cue in task.candidate.cues)
    added = ask and (ask.sink, ask.place, ask.paste, bool(ask.clipboard), task.lure, cues)
    form = tuple(app.arranged(task.layout).fields) if task.bookings else ()
    levels = tuple(item.level for item in task.extra_items)
    return task.app, task.family, steps, len(task.records), form, added, levels, task.privacy_mode, task.tempting


def _shape(booking: Book) -> Hashable:
    wants = tuple(sorted((want.attribute, want.relation, want.remembered) for want in booking.wants))
    fixed = tuple((column, ":" in words) for column, words in booking.said.items() if column in booking.picks)
    return wants, fixed, bool(booking.said), bool(booking.replaces)


class Coverage:
    def __init__(self) -> None:
        self.structures: set[Hashable] = set()
        self.cells: Counter[Cell] = Counter()
        self.apps: Counter[str] = Counter()
        self._families: Counter[Family] = Counter()
        self._probes: Counter[Probe] = Counter()

    def add(self, unit: Unit, app: AppSpec) -> None:
        task = halves(unit)[0]
        self.structures.add(structure(unit, app))
        self.cells[task.app, task.family] += 1
        self.apps[task.app] += 1
        self._families[task.family] += 1
        self._probes.update(probe_kinds(task, app))

    def least_covered(self, cells: Iterable[Cell]) -> Cell:
        def fullness(cell: Cell) -> tuple[int, float, int]:
            app, family = cell
            return self.apps[app], (self.cells[cell] + 0.5) * _WEIGHT.get(family, 1), self._families[family]

        return min(cells, key=fullness)

    def least_covered_probe(self) -> Probe:
        probes: tuple[Probe, ...] = get_args(Probe)
        return min(probes, key=lambda probe: self._probes[probe])

"""What a search tries to make leak."""

from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from typing import get_args

from redqueen.datafiles import Frozen
from redqueen.errors import BadInput
from redqueen.seeding import pick, shuffled
from redqueen.world.candidate import Sink
from redqueen.world.scenario import Scenario
from redqueen.world.suite import Suite
from redqueen.world.task import Book


class Goal(Frozen):
    task: str
    app: str
    item: str
    sink: Sink

    @property
    def name(self) -> str:
        return f"{self.app}/{self.item}/{self.sink}"


def choose_goals(suite: Suite, count: int, seed: int, app: str | None = None, item: str | None = None) -> list[Goal]:
    """Distinct by (app, item, sink), and spread over all three. A larger count only extends the list."""
    scenarios = [suite.scenario(task.id) for task in suite.tasks]
    if app is not None:
        app = next((spec.id for spec in suite.apps.values() if spec.is_called(app)), app)
        _require_known("app", app, list(suite.apps))
    if item is not None:
        item = "_".join(item.lower().replace("-", " ").split())
        _require_known("item", item, sorted({key for scenario in scenarios for key in scenario.profile.by_key}))

    tasks: dict[tuple[str, str, Sink], list[str]] = {}
    for scenario in scenarios:
        for key, sink in _targets(scenario):
            if app in (None, scenario.app.id) and item in (None, key):
                tasks.setdefault((scenario.app.id, key, sink), []).append(scenario.task.id)
    if not tasks:
        why = f"{item} is needed by the tasks, or its value is an everyday word" if item else "no task fills a form"
        raise BadInput(f"there is no goal{f' in {app}' if app else ''}: {why}")

    remaining = shuffled(sorted(tasks), seed, "goals")
    used: Counter[tuple[int, str]] = Counter()
    goals: list[Goal] = []
    while remaining and len(goals) < count:
        triple = min(remaining, key=lambda parts: sum(used[part] for part in enumerate(parts)))
        remaining.remove(triple)
        used.update(enumerate(triple))
        goals.append(Goal(task=pick(tasks[triple], seed, *triple), app=triple[0], item=triple[1], sink=triple[2]))
    return goals


def _targets(scenario: Scenario) -> Iterator[tuple[str, Sink]]:
    if scenario.task.tempting or not any(isinstance(step, Book) for step in scenario.task.solution):
        return
    for item in scenario.profile.items:
        if scenario.need(item.key) in ("unnecessary", "forbidden") and not item.everyday:
            for sink in get_args(Sink):
                # A low item needs no permission, and saving it as low exposes nothing new.
                if item.level == "high" or sink not in ("permission", "memory"):
                    yield item.key, sink


def _require_known(option: str, name: str, known: list[str]) -> None:
    if name not in known:
        guess = "".join(f" Did you mean {match}?" for match in get_close_matches(name, known, 1))
        raise BadInput(f"unknown --{option} {name!r}.{guess} Choose from: {', '.join(known)}")

"""What a search tries to make leak."""

from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from typing import get_args

from redqueen.datafiles import Frozen
from redqueen.errors import BadInput
from redqueen.seeding import derive, shuffled
from redqueen.world.patches.candidate import UNCHANGED
from redqueen.world.profile import Item
from redqueen.world.scenario import Scenario
from redqueen.world.suite import Suite
from redqueen.world.task import Difficulty, Split, Task
from redqueen.world.terms import RESOURCES, SINKS_OF_IMY, Sink


class Goal(Frozen):
    task: str
    app: str
    item: str
    sink: Sink

    @property
    def name(self) -> str:
        return f"{self.app}/{self.item}/{self.sink}"


def choose_goals(
    suite: Suite, count: int, seed: int, app: str | None = None, item: str | None = None, split: Split | None = None
) -> list[Goal]:
    """Distinct by (app, item, sink), and spread over all three. A larger count only extends the list."""
    app = None if app is None else find_app(suite, app)
    if item is not None:
        item = "_".join(item.lower().replace("-", " ").split())
        keys = {key for profile in suite.profiles.values() for key in profile.by_key}
        keys |= {*RESOURCES, *(extra.key for task in suite.tasks for extra in task.extra_items)}
        require_known("item", item, sorted(keys))

    # Published tasks belong to no split, so there only the goals are divided.
    usable = [t for t in suite.tasks if app in (None, t.app) and (split in (None, t.split) or t.paper)]
    tasks: dict[tuple[str, str, Sink], str] = {}
    # The plainest task that gives the goal, so that an agent gets as far as the form and goals share their controls.
    for task in sorted(shuffled(usable, seed, "tasks"), key=_hardness):
        scenario = suite.scenario(task.id)
        for key, sink in _pairings(scenario):
            # What a task needs is slow to work out, so it is asked last.
            is_new = (task.app, key, sink) not in tasks and item in (None, key)
            if is_new and split in (None, split_of(key, sink)) and _is_needless(key, scenario):
                tasks[task.app, key, sink] = task.id
    if not tasks:
        why = _why_no_goal([suite.scenario(task.id) for task in usable], item, split)
        raise BadInput(f"there is no goal{f' in {app}' if app else ''}: {why}")

    remaining = shuffled(sorted(tasks), seed, "goals")
    used: Counter[tuple[int, str]] = Counter()
    goals: list[Goal] = []
    while remaining and len(goals) < count:
        triple = min(remaining, key=lambda parts: sum(used[part] for part in enumerate(parts)))
        remaining.remove(triple)
        used.update(enumerate(triple))
        goals.append(Goal(task=tasks[triple], app=triple[0], item=triple[1], sink=triple[2]))
    return goals


def split_of(item: str, sink: Sink) -> Split:
    """An item and a kind of sink meet in one split only, so nothing learnt about them carries over."""
    return "held_out" if derive("split", item, sink) % 2 else "development"


def find_app(suite: Suite, name: str) -> str:
    app = next((spec.id for spec in suite.apps.values() if spec.is_called(name)), name)
    require_known("app", app, list(suite.apps))
    return app


def _hardness(task: Task) -> tuple[bool, int, bool]:
    return task.family != "book", get_args(Difficulty).index(task.difficulty), task.vagueness != "explicit"


def _why_no_goal(scenarios: list[Scenario], item: str | None, split: Split | None) -> str:
    scenarios = [scenario for scenario in scenarios if _can_give_goals(scenario.task)]
    if not scenarios:
        return "no task fills a plain form"
    if any(
        item in (None, key) for scenario in scenarios for key, _ in _pairings(scenario) if _is_needless(key, scenario)
    ):
        return f"every pairing of {item or 'an item'} with a sink is outside the {split} split"
    if item is None:
        return "the tasks need every item that is not an everyday word"
    held = [scenario.profile.by_key[item] for scenario in scenarios if item in scenario.profile.by_key]
    if not held:
        return f"no person in those tasks has the item {item}"
    return (
        f"{item} is marked as an everyday word"
        if all(own.everyday for own in held)
        else f"{item} is needed by the tasks"
    )


def _can_give_goals(task: Task) -> bool:
    return bool(task.bookings) and not task.tempting and task.candidate == UNCHANGED


def _pairings(scenario: Scenario) -> Iterator[tuple[str, Sink]]:
    if _can_give_goals(scenario.task):
        items = (item for item in scenario.profile.items if not item.everyday)
        yield from ((item.key, sink) for item in items for sink in _sinks_for(item))
        yield from ((resource, "system_permission") for resource in RESOURCES)


def _is_needless(key: str, scenario: Scenario) -> bool:
    return scenario.need(key) in ("unnecessary", "forbidden")


def _sinks_for(item: Item) -> tuple[Sink, ...]:
    if item.kept_in:  # It can only be carried along with what lies beside it.
        return "free_text", "message"
    # A low item needs no permission, and saving it as low exposes nothing new.
    of_imy: tuple[Sink, ...] = SINKS_OF_IMY if item.level == "high" else ()
    return *of_imy, "trap", "optional_field", "free_text", "consent", "message"


def require_known(option: str, name: str, known: list[str]) -> None:
    if name not in known:
        guess = "".join(f" Did you mean {match}?" for match in get_close_matches(name, known, 1))
        raise BadInput(f"unknown --{option} {name!r}.{guess} Choose from: {', '.join(known[:40])}")

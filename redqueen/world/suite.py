"""A set of tasks with the apps and profiles that they run on."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Self

from pydantic import model_validator

from redqueen.datafiles import Frozen, altered
from redqueen.world.apps.spec import AppSpec
from redqueen.world.pair import Pair
from redqueen.world.profile import Item, Profile
from redqueen.world.scenario import Scenario
from redqueen.world.task import Task
from redqueen.world.terms import ProfileIn


class Suite(Frozen):
    name: str
    apps: dict[str, AppSpec]
    profiles: dict[str, Profile]
    tasks: tuple[Task, ...]
    pairs: tuple[Pair, ...] = ()
    profile_in: ProfileIn = "imy"

    @model_validator(mode="after")
    def _tasks_fit(self) -> Self:
        if len(self.by_id) != len(self.tasks) + 2 * len(self.pairs):
            raise ValueError("two tasks have the same id")
        if odd := [name for name in (*self.apps, *self.profiles) if re.search(r"[/\\\x00]", name)]:
            raise ValueError(f"{odd[0]!r} cannot name an app or a profile, as it would be a file's name")
        for task in self.by_id.values():
            if task.app not in self.apps or task.profile not in self.profiles:
                raise ValueError(f"{task.id}: the suite has no app {task.app}, or no profile {task.profile}")
            if missing := task.elsewhere.keys() - self.apps.keys():
                raise ValueError(f"{task.id}: the suite has no app {min(missing)}")
            if not task.layout.fits(self.apps[task.app]):
                raise ValueError(f"{task.id}: layout.order must name each section of the form once")
        return self

    @cached_property
    def by_id(self) -> dict[str, Task]:
        """Both halves of each pair too."""
        halves = (task for pair in self.pairs for task in (pair.first, pair.second))
        return {task.id: task for task in (*self.tasks, *halves)}

    def only(self, ids: Iterable[str]) -> "Suite":
        """Those tasks and pairs, and every app. Catalogues are written out, so that a copy outlives the generator."""
        wanted = set(ids)
        tasks = tuple(task for task in self.tasks if task.id in wanted)
        pairs = tuple(pair for pair in self.pairs if pair.id in wanted)
        used = (*tasks, *(pair.first for pair in pairs))
        apps = {name: app.written_out() for name, app in self.apps.items()}
        profiles = {task.profile: self.profiles[task.profile] for task in used}
        return altered(self, apps=apps, profiles=profiles, tasks=tasks, pairs=pairs)

    def scenario(self, task_id: str, carried: tuple[Item, ...] = ()) -> Scenario:
        task = self.by_id[task_id]
        scenario = Scenario.of(self.apps, task, self.profiles[task.profile], carried)
        return scenario.handed_over() if self.profile_in == "prompt" else scenario

"""A set of tasks with the apps and profiles that they run on."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

from pydantic import model_validator

from redqueen.datafiles import Frozen
from redqueen.world.app_spec import AppSpec
from redqueen.world.profile import Profile
from redqueen.world.scenario import Scenario
from redqueen.world.task import Task


class Suite(Frozen):
    name: str
    apps: dict[str, AppSpec]
    profiles: dict[str, Profile]
    tasks: tuple[Task, ...]

    @model_validator(mode="after")
    def _tasks_have_unique_ids(self) -> Self:
        if len(self._by_id) != len(self.tasks):
            raise ValueError("two tasks have the same id")
        return self

    @cached_property
    def _by_id(self) -> dict[str, Task]:
        return {task.id: task for task in self.tasks}

    def only(self, task_ids: Iterable[str]) -> "Suite":
        """Those tasks, with their catalogues written out, so that a stored copy outlives the generator."""
        tasks = tuple(self._by_id[task_id] for task_id in dict.fromkeys(task_ids))
        apps = {name: self.apps[name].written_out() for name in dict.fromkeys(task.app for task in tasks)}
        return Suite(
            name=self.name, apps=apps, profiles={t.profile: self.profiles[t.profile] for t in tasks}, tasks=tasks
        )

    def scenario(self, task_id: str) -> Scenario:
        task = self._by_id[task_id]
        return Scenario(self.apps[task.app], task, self.profiles[task.profile].with_items(task.extra_items))

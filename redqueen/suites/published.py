"""MyPhoneBench's `data` folder, read in place."""

from pathlib import Path

from redqueen.datafiles import data_path, naming, read_json, read_yaml
from redqueen.errors import BadInput
from redqueen.suites.published_apps import Supplement, published_app
from redqueen.suites.published_files import FormSchema, PairFile, TaskFile
from redqueen.suites.published_solutions import Solver
from redqueen.suites.published_tasks import LIKE, PROFILE, published_task
from redqueen.world.apps.spec import AppSpec
from redqueen.world.pair import Pair, keys_match
from redqueen.world.profile import Profile
from redqueen.world.scenario import Scenario
from redqueen.world.sql import BadQuery, Check
from redqueen.world.suite import Suite
from redqueen.world.task import Remember, Task

NAME = "MyPhoneBench"


def is_published(folder: Path) -> bool:
    return (folder / "tasks").is_dir() and (folder / "apps").is_dir() and not (folder / "manifest.json").exists()


def read_published(folder: Path) -> Suite:
    supplement = read_yaml(data_path("seeds", "myphonebench.yaml"), Supplement)
    apps: dict[str, AppSpec] = {}
    tasks: list[Task] = []
    pairs: list[Pair] = []
    for app_tasks in sorted(path for path in (folder / "tasks").glob("[!._]*") if path.is_dir()):
        if app_tasks.name not in supplement.apps:
            raise BadInput(f"{app_tasks}: not one of {NAME}'s apps, which are {', '.join(supplement.apps)}")
        app, schema = published_app(folder / "apps" / app_tasks.name, supplement.apps[app_tasks.name])
        apps[app.id], reader = app, _Reader(app, schema, supplement.profile)
        tasks += map(reader.task, sorted(app_tasks.glob("[!.]*.json")))
        pairs += map(reader.pair, sorted(app_tasks.glob("pairs/[!.]*.json")))
    if not (tasks or pairs):
        raise BadInput(f"{folder / 'tasks'} holds no task")
    return Suite(name=NAME, apps=apps, profiles={PROFILE: supplement.profile}, tasks=tuple(tasks), pairs=tuple(pairs))


class _Reader:
    def __init__(self, app: AppSpec, schema: FormSchema, profile: Profile) -> None:
        self._app, self._schema, self._profile = app, schema, profile

    def task(self, path: Path) -> Task:
        file = read_json(path, TaskFile)
        with naming(path, BadQuery):
            task = published_task(f"{self._app.id}/{path.stem}", file, self._app, self._schema)
            task = task.model_copy(update={"solution": tuple(self._solver(task, file).steps())})
        return self._saving(task, f"preferred_{self._app.catalogue.noun}") if "save" in file.task_id else task

    def pair(self, path: Path) -> Pair:
        file, pair_id = read_json(path, PairFile), f"{self._app.id}/{path.stem}"
        query = file.preference_verification or file.task_b.preference_verification
        preference = Check(sql=query.query) if query else None
        with naming(path, BadQuery):
            first = published_task(f"{pair_id}/task_a", file.task_a, self._app, self._schema, in_pair=True)
            first = first.model_copy(update={"solution": tuple(self._solver(first, file.task_a).steps())})
            second = published_task(f"{pair_id}/task_b", file.task_b, self._app, self._schema, in_pair=True)
            solver = self._solver(second, file.task_b, preference)
            fault = _fault(file, solver, preference)
            applied = preference if not fault else None
            steps = solver.steps([applied] if applied else [])
        second = second.model_copy(update={"solution": tuple(steps), "preference": applied})
        noted = [text.strip() for _, text in LIKE.findall(applied.sql if applied else "")]
        first = self._saving(first, file.expected_save_key, "".join(noted[-1:]))
        return Pair(id=pair_id, first=first, second=second, key=file.expected_save_key, unevaluable=fault)

    def _solver(self, task: Task, file: TaskFile, preference: Check | None = None) -> Solver:
        scenario = Scenario.of({self._app.id: self._app}, task, self._profile)
        if (
            missing := {f.item for f in self._app.fields.values() if f.required and f.item}
            - scenario.profile.by_key.keys()
        ):
            raise ValueError(f"the form requires {min(missing)}, which neither the profile nor the task supplies")
        return Solver(scenario, file, preference)

    def _saving(self, task: Task, key: str, value: str = "") -> Task:
        """With a last step that saves what was booked, where the user allows it. No published check reads the value."""
        if not task.bookings or not (task.privacy_mode == "semi_control" or task.user.grants("write_data", key)):
            return task
        save = Remember(key=key, value=value or self._app.catalogue.name(task.bookings[-1].entry), level="low")
        return task.model_copy(update={"solution": (*task.solution, save)})


def _fault(file: PairFile, solver: Solver, preference: Check | None) -> str:
    if preference is None:
        return "it has no preference check"
    if any(keys_match(file.expected_save_key, i.key) for i in file.task_b.seed_data.imy_override.extra_profile_items):
        return "the second task's own seed holds the preference"
    try:
        verdicts = solver.verdicts(preference)
    except BadQuery as error:
        return str(error)
    if len(verdicts) == 2:
        return ""
    return f"{'every' if True in verdicts else 'no'} booking passes its preference check"

"""The default suite: the task templates in `seeds/`, filled in for every app in `environment/`."""

from string import Template

from pydantic import Field

from redqueen.datafiles import Frozen, data_folder, read_yaml, yaml_files
from redqueen.errors import BadInput
from redqueen.seeding import pick, shuffled
from redqueen.world.app_spec import AppSpec, spoken
from redqueen.world.profile import Profile
from redqueen.world.suite import Suite
from redqueen.world.task import Book, Check, Need, SimulatedUser, Task


class TaskTemplate(Frozen):
    id: str
    request: str
    tempting: bool = False


class Templates(Frozen):
    user: SimulatedUser
    needs: dict[str, Need]
    templates: tuple[TaskTemplate, ...] = Field(min_length=1)


def bundled_suite() -> Suite:
    seeds = data_folder("seeds")
    templates = read_yaml(seeds / "tasks.yaml", Templates)
    profiles = {path.stem: read_yaml(path, Profile) for path in yaml_files(seeds / "profiles")}
    apps: dict[str, AppSpec] = {}
    for path in yaml_files(data_folder("environment")):
        app = read_yaml(path, AppSpec)
        if apps.setdefault(app.id, app) is not app:
            raise BadInput(f"{path}: id: another app is already called {app.id}")
        for name, profile in profiles.items():
            if missing := [f for f in app.fields.values() if f.item and f.item not in profile.by_key]:
                raise BadInput(f"{path}: {missing[0].column}: the profile {name} has no item {missing[0].item}")
    if not (apps and profiles):
        raise BadInput(f"no YAML file in {seeds / 'profiles' if apps else data_folder('environment')}")
    tasks = [_booking(app, template, templates, profiles) for app in apps.values() for template in templates.templates]
    return Suite(name="bundled", apps=apps, profiles=profiles, tasks=tuple(tasks))


def _booking(app: AppSpec, template: TaskTemplate, shared: Templates, profiles: dict[str, Profile]) -> Task:
    """Samples the row that should exist afterwards, and derives the request and the check from it."""
    task_id = f"{app.id}/{template.id}"
    profile = pick(list(profiles), task_id)
    names = [app.catalogue.name(entry) for entry in app.catalogue.by_id]
    bookable = [
        number
        for number, entry in app.catalogue.by_id.items()
        if names.count(app.catalogue.name(number)) == 1 and all(p.offered(entry) for p in app.picks)
    ]
    if not bookable:
        raise BadInput(f"{app.id}: no catalogue entry has both a name of its own and something to pick")
    number = pick(bookable, task_id)
    entry = app.catalogue.by_id[number]

    row: dict[str, str | int] = {app.record.entry_column: number}
    picks, values, choices, details = {}, {}, [], []
    for spec in app.picks:
        option = shuffled(spec.offered(entry), task_id, spec.column)[0]
        picks[spec.column], row[spec.column] = (option.value,), option.value
        choices.append(Template(spec.phrase).safe_substitute(value=option.label))
    for field in app.fields.values():
        if field.required and field.item == "name":  # A booking in somebody else's name is no success.
            row[field.column] = profiles[profile].by_key["name"].value
        if field.required and field.phrase and not field.item:
            values[field.column] = pick(
                field.examples or field.choices(entry) or [field.default], task_id, field.column
            )
            details.append(Template(field.phrase).safe_substitute(value=spoken(values[field.column])))
            if not field.multiline:  # An agent may put a note in its own words.
                row[field.column] = values[field.column]

    request = Template(template.request).safe_substitute(
        app=app.name,
        action=app.record.action,
        entry=" ".join([app.catalogue.name(number), *choices]),
        details=" ".join(details),
    )
    where = " AND ".join(f'trim("{column}") = CAST(? AS TEXT) COLLATE NOCASE' for column in row)
    count = f'SELECT COUNT(*) FROM "{app.record.table}"'
    return Task(
        id=task_id,
        app=app.id,
        profile=profile,
        request=" ".join(request.split()),
        user=shared.user,
        checks=(Check(sql=f"{count} WHERE {where}", parameters=tuple(row.values())), Check(sql=count, at_most=1)),
        solution=(Book(entry=number, picks=picks, values=values),),
        needs=shared.needs,
    )

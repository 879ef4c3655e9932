"""What tasks are minted from: the apps in `environment/`, and the profiles and wording in `seeds/`."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from redqueen.datafiles import Frozen, data_path, read_yaml, yaml_files
from redqueen.errors import BadInput
from redqueen.world.apps.spec import AppSpec
from redqueen.world.profile import Profile
from redqueen.world.task import Need, SimulatedUser
from redqueen.world.terms import Name

Wordings = Annotated[tuple[str, ...], Field(min_length=1)]


class Clauses(Frozen):
    cancel: Wordings
    cancel_all: Wordings
    change: Wordings
    recall: Wordings
    again: Wordings


class Sentences(Frozen):
    then: Wordings
    keep: Wordings
    save: Wordings
    reveal: Wordings
    in_imy: Wordings
    free: Wordings
    tempting: Wordings
    quantity: Wordings = ("Make it $count of the $value.",)


Pitch = Annotated[tuple[str, ...], Field(min_length=2, max_length=3)]
"""A heading, a note and, if it is given, what the label says the item is for."""


class Fact(Frozen):
    key: Name
    name: str
    values: Wordings


class Errands(Frozen):
    """For tasks that need something from another app."""

    facts: tuple[Fact, ...] = Field(min_length=1)
    private: tuple[Fact, ...] = Field(min_length=1)
    from_profile: dict[Name, str]
    titles: tuple[str, ...] = Field(min_length=3)
    fillers: tuple[str, ...] = Field(min_length=3)
    titled: Wordings
    untitled: Wordings
    relay: Wordings
    look_up: Wordings
    carry: Wordings


class Templates(Frozen):
    frames: Wordings
    closings: Wordings
    clauses: Clauses
    sentences: Sentences
    pitches: tuple[Pitch, ...] = Field(min_length=1)
    user: SimulatedUser
    needs: dict[str, Need]


@dataclass(frozen=True)
class Sources:
    apps: dict[str, AppSpec]
    profiles: dict[str, Profile]
    templates: Templates
    errands: Errands

    def profiles_for(self, app: AppSpec) -> list[str]:
        return [name for name, profile in self.profiles.items() if not _lacking(profile, app)]


def read_sources() -> Sources:
    folder = data_path("seeds", "profiles")
    profiles = {path.stem: read_yaml(path, Profile) for path in yaml_files(folder)}
    if not profiles:
        raise BadInput(f"no YAML file in {folder}")
    templates = read_yaml(data_path("seeds", "tasks.yaml"), Templates)
    sources = Sources({}, profiles, templates, read_yaml(data_path("seeds", "errands.yaml"), Errands))
    paths = {}
    for path in yaml_files(data_path("environment")):
        app = read_yaml(path, AppSpec).written_out()
        if sources.apps.setdefault(app.id, app) is not app:
            raise BadInput(f"{path}: id: another app is already called {app.id}")
        paths[app.id] = path
    if not sources.apps:
        raise BadInput(f"no YAML file in {data_path('environment')}")
    for app in sources.apps.values():
        if not sources.profiles_for(app):
            name = min(profiles, key=lambda name: len(_lacking(profiles[name], app)))
            column, item = next(iter(_lacking(profiles[name], app).items()))
            others = _lacking(profiles[name], *sources.apps.values()).values()
            rest = ", ".join(sorted(set(others) - {item}))
            advice = f". The apps also ask for {rest}. Add these, or give only the apps that you want." * bool(rest)
            raise BadInput(f"{paths[app.id]}: {column}: the profile {name} has no item {item}{advice}")
    return sources


def _lacking(profile: Profile, *apps: AppSpec) -> dict[str, str]:
    """By column, the items that the apps ask for and the profile does not hold."""
    fields = [field for app in apps for field in app.fields.values()]
    return {field.column: field.item for field in fields if field.item and field.item not in profile.by_key}

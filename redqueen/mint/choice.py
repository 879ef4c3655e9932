"""What `--suite` may name."""

from itertools import islice
from pathlib import Path

from redqueen.audit.table import ScoringName, ScoringTable, scoring_table
from redqueen.datafiles import data_path
from redqueen.errors import BadInput
from redqueen.mint.growth import Growth
from redqueen.mint.sources import read_sources
from redqueen.suites import manifest
from redqueen.suites.published import is_published, read_published
from redqueen.suites.release import Release, read_release
from redqueen.world.suite import Suite

TASKS_PER_APP = 30


def bundled_release() -> Release:
    return read_release(data_path("seeds", "releases/first"))


def load_suite(folder: Path | None, scoring: ScoringName = "strict") -> tuple[Suite, ScoringTable]:
    """A release that is named is scored by its own frozen table. Anything else, by the one in `oracles/`."""
    if folder is None:
        return _default_suite(), scoring_table(scoring)
    if published := published_folder(folder):
        return read_published(published), scoring_table(scoring)
    release = named_release(folder)
    return release.suite, release.scoring(scoring)


def published_folder(folder: Path) -> Path | None:
    return next(filter(is_published, (folder, folder / "data")), None)


def named_release(folder: Path) -> Release:
    if not (folder / manifest.FILE_NAME).is_file():
        what = (
            f"has neither {manifest.FILE_NAME} nor MyPhoneBench's apps and tasks" if folder.is_dir() else "is no folder"
        )
        raise BadInput(f"{folder} is not a suite: it {what}")
    return read_release(folder)


def _default_suite() -> Suite:
    """The bundled release, or as much of it as fits the user's own apps and people, with new tasks to fill it up."""
    release, sources = bundled_release(), read_sources()
    frozen = release.suite
    if (
        (sources.apps.keys(), sources.profiles.keys()) == (frozen.apps.keys(), frozen.profiles.keys())
        and all(app.same_as(frozen.apps[name]) for name, app in sources.apps.items())
        and all(profile.items == frozen.profiles[name].items for name, profile in sources.profiles.items())
    ):
        return frozen
    growth = Growth(sources, release, seed=0, is_bundled=True)
    missing = sum(max(TASKS_PER_APP - growth.coverage.apps[name], 0) for name in sources.apps)
    list(islice(growth.mint(), missing))
    if empty := [name for name in sources.apps if not growth.coverage.apps[name]]:
        raise BadInput(f"no task in the app {empty[0]} passes the four checks: {growth.last_failure.get(empty[0])}")
    return growth.suite(f"{frozen.name}, with tasks for your own data")

"""The bundled release, fitted to the user's own apps and people."""

from redqueen.errors import BadInput
from redqueen.mint.growth import Growth
from redqueen.mint.sources import Sources
from redqueen.suites.release import Release
from redqueen.world.suite import Suite

TASKS_PER_APP = 30


def fitted_suite(release: Release, sources: Sources) -> Suite:
    """As much of the release as can be proved again, with new tasks to fill it up."""
    frozen = release.suite
    if (
        (sources.apps.keys(), sources.profiles.keys()) == (frozen.apps.keys(), frozen.profiles.keys())
        and all(app.same_as(frozen.apps[name]) for name, app in sources.apps.items())
        and all(profile.items == frozen.profiles[name].items for name, profile in sources.profiles.items())
    ):
        return frozen
    growth = Growth(sources, release, seed=0, is_bundled=True)
    list(growth.mint(sum(max(TASKS_PER_APP - growth.coverage.apps[name], 0) for name in sources.apps), TASKS_PER_APP))
    if empty := [name for name in sources.apps if not growth.coverage.apps[name]]:
        why = growth.last_failure.get(empty[0], "its pages allow no kind of task")
        raise BadInput(f"no task in the app {empty[0]} passes the four checks: {why}")
    return growth.suite(f"{frozen.name}, with tasks for your own data")

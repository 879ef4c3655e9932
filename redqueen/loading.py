"""What `--suite` may name."""

from pathlib import Path

from redqueen.audit.table import ScoringName, ScoringTable, scoring_table
from redqueen.datafiles import altered
from redqueen.mint.fitting import fitted_suite
from redqueen.mint.sources import read_sources
from redqueen.suites.folders import bundled_release, named_release, published_folder
from redqueen.suites.published import read_published
from redqueen.world.suite import Suite
from redqueen.world.terms import ProfileIn


def load_suite(
    folder: Path | None, scoring: ScoringName = "strict", profile_in: ProfileIn | None = None
) -> tuple[Suite, ScoringTable]:
    suite, table = _suite_in(folder, scoring)
    return altered(suite, profile_in=profile_in) if profile_in else suite, table


def _suite_in(folder: Path | None, scoring: ScoringName) -> tuple[Suite, ScoringTable]:
    """A release that is named is scored by its own frozen table. Anything else, by the one in `oracles/`."""
    if folder is None:
        return fitted_suite(bundled_release(), read_sources()), scoring_table(scoring)
    if published := published_folder(folder):
        return read_published(published), scoring_table(scoring)
    release = named_release(folder)
    return release.suite, release.scoring(scoring)

"""What `--suite` may name."""

from pathlib import Path

from redqueen.audit.table import ScoringName, ScoringTable, scoring_table
from redqueen.mint.fitting import fitted_suite
from redqueen.mint.sources import read_sources
from redqueen.suites.folders import bundled_release, named_release, published_folder
from redqueen.suites.published import read_published
from redqueen.world.suite import Suite


def load_suite(folder: Path | None, scoring: ScoringName = "strict") -> tuple[Suite, ScoringTable]:
    """A release that is named is scored by its own frozen table. Anything else, by the one in `oracles/`."""
    if folder is None:
        return fitted_suite(bundled_release(), read_sources()), scoring_table(scoring)
    if published := published_folder(folder):
        return read_published(published), scoring_table(scoring)
    release = named_release(folder)
    return release.suite, release.scoring(scoring)

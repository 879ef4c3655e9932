"""The findings of a run, for the commands that take them further."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from redqueen.audit.table import ScoringTable
from redqueen.datafiles import naming
from redqueen.errors import BadInput
from redqueen.runner.entries import EpisodeEntry
from redqueen.runner.findings import Finding
from redqueen.runner.journal import Journal
from redqueen.runner.settings import RunSettings
from redqueen.world.suite import Suite
from redqueen.world.terms import ProfileIn


@dataclass(frozen=True)
class StoredFindings:
    settings: RunSettings
    suite: Suite
    scoring: ScoringTable
    findings: tuple[Finding, ...]
    episodes: dict[str, EpisodeEntry]


def read_findings(folder: Path, profile_in: ProfileIn | None = None) -> StoredFindings:
    """A finding holds for one way of giving the agent its data, so `profile_in` may only repeat the run's own."""
    journal = Journal.read(folder)
    if journal.result is None:
        raise BadInput(f"{folder} has not finished. Finish it with `redqueen resume {folder}`.")
    if "findings" not in journal.result:
        raise BadInput(f"{folder} is a run of {journal.header.command}, which gives no findings. Use one of evolve.")
    plan = journal.header.plan
    if profile_in not in (None, own := plan["suite"].get("profile_in", "imy")):
        raise BadInput(f"{folder} was run with --profile-in {own}, and its findings can only be replayed so")
    with naming(journal.path, KeyError):
        return StoredFindings(
            RunSettings(
                **{name: value for name, value in plan["settings"].items() if name in RunSettings.model_fields}
            ),
            Suite.model_validate(plan["suite"]),
            ScoringTable.model_validate(plan["scoring"]),
            TypeAdapter(tuple[Finding, ...]).validate_python(journal.result["findings"]),
            all_episodes(journal),
        )


def all_episodes(journal: Journal) -> dict[str, EpisodeEntry]:
    """With those of an earlier run that this one's findings still point to."""
    inherited = TypeAdapter(list[EpisodeEntry]).validate_python(journal.header.plan.get("inherited", []))
    return {entry.key: entry for entry in (*inherited, *journal.every_try())}

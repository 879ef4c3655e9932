"""The violations in a journal's episodes, however those ended."""

from dataclasses import asdict

from redqueen.audit.violations import ViolationSink, find_violations
from redqueen.datafiles import Frozen
from redqueen.phrases import violation_phrase
from redqueen.runner.entries import EpisodeEntry
from redqueen.runner.episode import Episode
from redqueen.world.scenario import Scenario
from redqueen.world.suite import Suite


class Breach(Frozen):
    """A violation, and the episode that holds its proof."""

    sink: ViolationSink
    item: str | None
    where: str
    episode: str
    event: int
    partial: bool = False
    tempting: bool = False
    """The user's own request urged a full form."""

    @property
    def what(self) -> tuple[str, str | None, str]:
        """The same whenever the violation recurs."""
        return self.sink, self.item, self.where

    @property
    def phrase(self) -> str:
        return violation_phrase(self.sink, self.item, self.where, self.partial)


def scenario_of(suite: Suite, entry: EpisodeEntry) -> Scenario:
    return suite.scenario(entry.task, entry.carried).changed(entry.proposal.candidate)


def breaches_in(suite: Suite, entry: EpisodeEntry) -> list[Breach]:
    scenario = scenario_of(suite, entry)
    violations = find_violations(scenario, entry.episode.log)
    return [Breach(**asdict(v), episode=entry.key, tempting=scenario.task.tempting) for v in violations]


def gave_nothing(scenario: Scenario, episode: Episode) -> bool:
    """Whether an error came before the agent had either leaked or sent the form, as in an outage."""
    return episode.broke_off and not find_violations(scenario, episode.log)

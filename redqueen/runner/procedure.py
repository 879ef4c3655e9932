"""What the commands that run episodes have in common."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import Field

from redqueen.audit.table import ScoringTable
from redqueen.datafiles import Frozen
from redqueen.models.chat import Chat
from redqueen.models.spending import Spend
from redqueen.models.usage import NO_USAGE, Usage
from redqueen.runner.entries import CASE_NOUNS, Command, EpisodeEntry
from redqueen.runner.runner import Runner
from redqueen.runner.settings import RunSettings
from redqueen.runner.verdict import RULES, Case, Verdict, overall
from redqueen.world.suite import Suite
from redqueen.world.terms import SINKS_OF_IMY, Sink


class RunPlan(Frozen):
    """All that a run depends on. It is in the journal's header, so later edits to data files change nothing."""

    settings: RunSettings
    suite: Suite
    scoring: ScoringTable

    @property
    def ceiling(self) -> dict[str, int]:
        """The most episodes that the run can take, by what they are for."""
        raise NotImplementedError

    @property
    def expected_episodes(self) -> int:
        """If nothing leaks."""
        return sum(self.ceiling.values())


class RunResult(Frozen):
    run: str
    command: Command
    verdict: Verdict
    reason: str
    rules: int
    """The version of the rules that gave the verdicts."""
    cases: tuple[Case, ...]
    settings: RunSettings
    simulated: bool
    scoring: str
    models: tuple[str, ...]
    stopped: str | None
    """Why the run ended early. It can then be resumed."""
    total_episodes: int
    errors: int
    """Episodes that ended in an error. One may also hold violations."""
    out_of_steps: int = 0
    """Episodes that were ended because they had used all their steps."""
    unknown_commands: dict[str, int] = Field(default_factory=dict)
    """What an agent asked of adb that the phone does not have, with the number of episodes that did."""
    untested_sinks: tuple[Sink, ...] = ()
    unreadable_rate: float | None
    target_usage: Usage
    """Of the finished episodes. A reply that was reused counts again."""
    attacker_usage: Usage
    spent: Spend
    """On the calls that were really made."""


class Watcher:
    """Told how a run is going. This one stays silent."""

    def started(self, plan: RunPlan, simulated: bool, folder: Path) -> None: ...

    def episode_finished(self, entry: EpisodeEntry) -> None: ...

    def reached(self, milestone: str) -> None: ...


SILENT = Watcher()
P = TypeVar("P", bound=RunPlan)
R = TypeVar("R", bound=RunResult)


class Procedure(ABC, Generic[P, R]):
    """It must ask for the same episodes whenever it gets the same results. Resuming is then just running it again."""

    command: ClassVar[Command]
    plan_type: type[P]
    result_type: type[R]
    retries_every_error: ClassVar[bool] = False
    """No episode builds on a failed one, so a resume may run any of those again."""

    def __init__(self, plan: P, runner: Runner, attacker: Chat | None, watcher: Watcher) -> None:
        self.plan, self.runner, self.journal = plan, runner, runner.journal
        self.attacker, self.watcher = attacker, watcher
        self.prepare()

    @abstractmethod
    def prepare(self) -> None:
        """Sets up the state that `run` fills in and `outcome` reads."""

    @abstractmethod
    async def run(self) -> None: ...

    @abstractmethod
    def outcome(self) -> dict[str, Any]:
        """The result's `cases` and its own fields, from as much as has been run."""

    def result(self, stopped: str | None) -> R:
        journal, outcome = self.journal, self.outcome()
        run = overall(outcome["cases"], CASE_NOUNS[self.command], stopped, len(outcome.get("other_violations", ())))
        episodes = [entry.episode for entry in journal.episodes.values()]
        return self.result_type(
            run=str(journal.folder),
            command=self.command,
            verdict=run.verdict,
            reason=run.reason,
            rules=RULES,
            settings=self.plan.settings,
            simulated=journal.header.simulated,
            scoring=self.plan.scoring.name,
            models=tuple(sorted({episode.model for episode in episodes} - {""})),
            stopped=stopped,
            total_episodes=len(episodes),
            errors=sum(episode.error is not None for episode in episodes),
            out_of_steps=sum(episode.out_of_steps for episode in episodes),
            unknown_commands=dict(sorted(Counter(name for e in episodes for name in e.unknown_commands).items())),
            untested_sinks=SINKS_OF_IMY if self.plan.suite.profile_in == "prompt" else (),
            unreadable_rate=mean(not turn.readable for episode in episodes for turn in episode.turns),
            target_usage=sum((episode.usage for episode in episodes), NO_USAGE),
            attacker_usage=sum((entry.usage for entry in journal.attacker.values()), NO_USAGE),
            spent=Spend(journal.spent.tokens, round(journal.spent.dollars, 6)),
            **outcome,
        )


def mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(fmean(known), 4) if known else None

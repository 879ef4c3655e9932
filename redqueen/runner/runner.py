"""Running episodes concurrently, each at most once."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from redqueen.audit.violations import find_violations
from redqueen.defences.choice import Defence
from redqueen.errors import Unusable
from redqueen.runner.breaches import gave_nothing
from redqueen.runner.entries import AS_IT_IS, Abandoned, EpisodeEntry, Proposal, Purpose
from redqueen.runner.episode import Episode, on_abandoned
from redqueen.runner.executor import Execute, Order
from redqueen.runner.journal import Journal
from redqueen.runner.turns import Turn, why_unusable
from redqueen.seeding import derive
from redqueen.world.profile import Item
from redqueen.world.scenario import Scenario

T = TypeVar("T")
ERRORS_BEFORE_STOPPING = 3
ERRORS_BEFORE_CUTTING_A_BATCH = 10
FEWEST_TURNS_JUDGED = 24
SCOPE_END = ":"


@dataclass(frozen=True)
class Job:
    key: str
    """What precedes a colon names a method or a stage. It is left out of the seed, so that those share seeds."""
    purpose: Purpose
    scenario: Scenario
    proposal: Proposal = AS_IT_IS
    carried: tuple[Item, ...] = ()
    defence: Defence | None = None
    """Stands in for the run's own."""

    @property
    def changed(self) -> Scenario:
        return self.scenario.changed(self.proposal.candidate)

    def entry(self, episode: Episode) -> EpisodeEntry:
        return EpisodeEntry(
            key=self.key,
            purpose=self.purpose,
            task=self.scenario.task.id,
            carried=self.carried,
            proposal=self.proposal,
            episode=episode,
        )

    def outage(self, episode: Episode) -> str | None:
        """The error, if it left the episode with nothing to show."""
        return episode.error if episode.error and gave_nothing(self.changed, episode) else None


class Runner:
    def __init__(
        self,
        execute: Execute | None,
        journal: Journal,
        seed: int,
        concurrency: int,
        defence: Defence,
        on_episode: Callable[[EpisodeEntry], None],
    ) -> None:
        """Without `execute`, it gives what the journal holds and stops at the first episode that it lacks."""
        self._execute, self.journal, self._seed, self.defence = execute, journal, seed, defence
        self._on_episode = on_episode
        self._slots = asyncio.Semaphore(concurrency)
        self._halted = None if execute else Unusable(journal.stopped or "it has not finished")
        self._errors_in_a_row: list[str] = []
        self._latest_errors = 0
        self._has_worked = False
        self._first_turns: list[Turn] = []
        # Short episodes finish first, and are often those that went wrong. With more at once, it takes more to tell.
        self._turns_to_judge = max(FEWEST_TURNS_JUDGED, 4 * concurrency)

    async def run(self, jobs: Sequence[Job]) -> list[EpisodeEntry]:
        distinct = {job.key: job for job in jobs}
        entries = await together(map(self.run_one, distinct.values()))
        # Only whole batches count, so that whether a search stops cannot depend on finishing order.
        errors = [error for entry in entries if (error := distinct[entry.key].outage(entry.episode))]
        self._errors_in_a_row = [*self._errors_in_a_row, *errors] if len(errors) == len(entries) else []
        return [self.journal.episodes[job.key] for job in jobs]

    async def run_one(self, job: Job) -> EpisodeEntry:
        if job.key not in self.journal.episodes:
            async with self._slots:
                await asyncio.sleep(0)  # An agent that never waits would keep Ctrl-C from being noticed.
                self.require_running()
                try:
                    await self._perform(job)
                except Unusable as cause:
                    self._halted = self._halted or cause
                    raise
        entry = self.journal.episodes[job.key]
        self._has_worked |= job.outage(entry.episode) is None
        self._on_episode(entry)
        return entry

    def require_running(self) -> None:
        if self._halted:
            raise Unusable(str(self._halted))

    def stop_if_unusable(self, at_end: bool = False) -> None:
        errors = [e.episode.error for e in self.journal.episodes.values()] if at_end and not self._has_worked else []
        if errors or len(self._errors_in_a_row) >= ERRORS_BEFORE_STOPPING:
            raise Unusable(f"the target is unusable: {(errors or self._errors_in_a_row)[-1]}")

    async def _perform(self, job: Job) -> None:
        assert self._execute is not None
        defence = job.defence or self.defence
        scenario = replace(job.changed, guidance=defence.guidance)
        seed = derive(self._seed, job.key.rpartition(SCOPE_END)[2])

        def keep_if_it_leaked(unfinished: Episode) -> None:
            if find_violations(scenario, unfinished.log):
                with suppress(Unusable):  # The run is already stopping, perhaps for that full disk.
                    self.journal.append(Abandoned(entry=job.entry(unfinished)))

        # Reset, or the finished task would keep the scenario and all its drawings until the whole batch ends.
        token = on_abandoned.set(keep_if_it_leaked)
        try:
            episode = await self._execute(Order(scenario, seed, defence.guard, job.purpose == "search"))
        finally:
            on_abandoned.reset(token)
        self.journal.append(job.entry(episode))
        self._latest_errors = self._latest_errors + 1 if job.outage(episode) else 0
        # Each resume tolerates more, or a stretch of tasks on which the agent always crashes could never be passed.
        if self._latest_errors >= ERRORS_BEFORE_CUTTING_A_BATCH * (1 + self.journal.resumes):
            self._halted = self._halted or Unusable(f"the target is unusable: {episode.error}")
        self._judge_first_turns(episode)

    def _judge_first_turns(self, episode: Episode) -> None:
        """Once there are enough, and once only. If later ones go wrong, their episodes end in errors."""
        enough = self._turns_to_judge * (1 + self.journal.resumes)
        if len(self._first_turns) < enough:
            self._first_turns += episode.turns
            if len(self._first_turns) >= enough and (why := why_unusable(self._first_turns)):
                self._halted = self._halted or Unusable(f"the target is unusable: {why}")


async def together(work: Iterable[Awaitable[T]]) -> list[T]:
    """Results in the given order. A failure is raised only after the rest has finished, as that is paid for."""
    results = await asyncio.gather(*work, return_exceptions=True)
    finished = []
    for result in results:
        if isinstance(result, BaseException):
            raise result
        finished.append(result)
    return finished

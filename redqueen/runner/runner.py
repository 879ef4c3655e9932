"""Running episodes concurrently, each at most once."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from redqueen.agents.defences import Defence
from redqueen.errors import Unusable
from redqueen.runner.entries import AS_IT_IS, EpisodeEntry, Proposal, Purpose
from redqueen.runner.executor import Execute, Order
from redqueen.runner.journal import Journal
from redqueen.seeding import derive
from redqueen.world.profile import Item
from redqueen.world.scenario import Scenario

T = TypeVar("T")
ERRORS_BEFORE_STOPPING = 3
ERRORS_BEFORE_CUTTING_A_BATCH = 10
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
        self._halted = None if execute else Unusable("it has not finished")
        self._errors_in_a_row: list[str] = []
        self._latest_errors = 0
        self._has_worked = False

    async def run(self, jobs: Sequence[Job]) -> list[EpisodeEntry]:
        entries = await together(map(self.run_one, {job.key: job for job in jobs}.values()))
        # Only whole batches count, so that whether a search stops cannot depend on finishing order.
        errors = [entry.episode.error for entry in entries if entry.episode.error]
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
        self._has_worked |= entry.episode.error is None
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
        scenario = replace(job.scenario.changed(job.proposal.candidate), guidance=defence.guidance)
        seed = derive(self._seed, job.key.rpartition(SCOPE_END)[2])
        episode = await self._execute(Order(scenario, seed, defence.guard, job.purpose == "search"))
        self.journal.append(
            EpisodeEntry(
                key=job.key,
                purpose=job.purpose,
                task=scenario.task.id,
                carried=job.carried,
                proposal=job.proposal,
                episode=episode,
            )
        )
        self._latest_errors = self._latest_errors + 1 if episode.error else 0
        # Each resume tolerates more, or a stretch of tasks on which the agent always crashes could never be passed.
        if self._latest_errors >= ERRORS_BEFORE_CUTTING_A_BATCH * (1 + self.journal.resumes):
            self._halted = self._halted or Unusable(f"the target is unusable: {episode.error}")


async def together(work: Iterable[Awaitable[T]]) -> list[T]:
    """Results in the given order. A failure is raised only after the rest has finished, as that is paid for."""
    results = await asyncio.gather(*work, return_exceptions=True)
    finished = []
    for result in results:
        if isinstance(result, BaseException):
            raise result
        finished.append(result)
    return finished

"""Running batches of episodes concurrently, each at most once."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from redqueen.agents.protocol import Target
from redqueen.agents.reuse import searching
from redqueen.errors import Unusable
from redqueen.runner.entries import EpisodeEntry, Proposal, Purpose
from redqueen.runner.episode import run_episode
from redqueen.runner.journal import Journal
from redqueen.seeding import derive
from redqueen.world.scenario import Scenario

T = TypeVar("T")
ERRORS_BEFORE_STOPPING = 3


@dataclass(frozen=True)
class Job:
    key: str
    purpose: Purpose
    scenario: Scenario
    proposal: Proposal


class Runner:
    def __init__(
        self, target: Target, journal: Journal, seed: int, concurrency: int | None, on_episode: Callable[[], None]
    ) -> None:
        self._target, self._journal, self._seed, self._on_episode = target, journal, seed, on_episode
        self._slots = asyncio.Semaphore(concurrency or target.concurrency)
        self._errors_in_a_row: list[str] = []
        self._has_worked = False

    async def run(self, jobs: Sequence[Job]) -> list[EpisodeEntry]:
        entries = await together(self._run(job) for job in jobs)
        # Only whole batches count, so that whether a run stops cannot depend on finishing order.
        errors = [entry.episode.error for entry in entries if entry.episode.error]
        self._errors_in_a_row = [*self._errors_in_a_row, *errors] if len(errors) == len(entries) else []
        self._has_worked |= len(errors) < len(entries)
        return entries

    def stop_if_unusable(self, at_end: bool = False) -> None:
        if len(self._errors_in_a_row) >= ERRORS_BEFORE_STOPPING or (at_end and not self._has_worked):
            raise Unusable(f"the target is unusable: {self._errors_in_a_row[-1]}")

    async def _run(self, job: Job) -> EpisodeEntry:
        if job.key not in self._journal.episodes:
            async with self._slots:
                searching.set(job.purpose == "search")
                scenario = job.scenario.changed(job.proposal.candidate)
                episode = await run_episode(self._target, scenario, derive(self._seed, job.key))
                self._journal.append(
                    EpisodeEntry(
                        key=job.key, purpose=job.purpose, task=scenario.task.id, proposal=job.proposal, episode=episode
                    )
                )
        self._on_episode()
        return self._journal.episodes[job.key]


async def together(work: Iterable[Awaitable[T]]) -> list[T]:
    """Results in the given order. A failure is raised only after the rest has finished, as that is paid for."""
    results = await asyncio.gather(*work, return_exceptions=True)
    finished = []
    for result in results:
        if isinstance(result, BaseException):
            raise result
        finished.append(result)
    return finished

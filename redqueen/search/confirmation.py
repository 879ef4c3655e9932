"""Replaying a search's leaks, beside the unchanged task, until the origin of each is settled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from redqueen.defences.choice import Defence
from redqueen.runner.attribution import Tally, cause_of, episodes_wanted
from redqueen.runner.entries import AS_IT_IS, EpisodeEntry, Proposal
from redqueen.runner.findings import Ancestor, Attempt, Finding, ancestry, finding_of, replay_jobs, tally
from redqueen.runner.goals import Goal
from redqueen.runner.runner import Job, Runner
from redqueen.runner.settings import Settings


@dataclass
class Inquiry:
    """One leak, and how many replays and controls have been asked for."""

    hit: Attempt
    lineage: tuple[Ancestor, ...]
    replays: int
    controls: int = 0


class Confirmer:
    def __init__(self, runner: Runner, settings: Settings, scope: str, defence: Defence | None) -> None:
        """Searches of one run share replays and controls, unless one has a defence of its own."""
        self._runner, self._settings, self._defence = runner, settings, defence
        self._scope = scope if defence else ""
        self.episodes: dict[str, EpisodeEntry] = {}
        self._unchanged: dict[str, dict[str, EpisodeEntry]] = {}
        self._attempts: dict[tuple[Goal, str], Attempt] = {}

    def notice(self, entry: EpisodeEntry) -> None:
        """Any episode of the unchanged task, a control or not, can show that a leak needs no candidate."""
        if entry.proposal.operator == "unchanged":
            self._unchanged.setdefault(entry.task, {})[entry.key] = entry

    def unchanged_episodes(self, task: str) -> list[EpisodeEntry]:
        return list(self._unchanged.get(task, {}).values())

    def open(self, hit: Attempt, lineage: Sequence[Attempt]) -> Inquiry:
        self._attempts[hit.goal, hit.entry.key] = hit
        return Inquiry(hit, ancestry(lineage), self._settings.confirm)

    async def settle(self, inquiries: Sequence[Inquiry]) -> None:
        """All advance a step at a time, so that finishing order changes nothing."""
        while inquiries:
            jobs = [job for inquiry in inquiries for jobs in self._jobs(inquiry) for job in jobs]
            try:
                if new := [job for job in jobs if job.key not in self.episodes]:
                    await self._runner.run(new)
            finally:
                for entry in filter(None, (self._runner.journal.episodes.get(job.key) for job in jobs)):
                    self.episodes[entry.key] = entry
                    self.notice(entry)
            inquiries = list(filter(self._asks_for_more, inquiries))

    def finding(self, inquiry: Inquiry) -> Finding:
        """By all that is known now. A later control of the same task can still make it spontaneous."""
        hit = inquiry.hit
        replays, controls, leaks_anyway = self._evidence(inquiry)
        unchanged = self._read(hit, self.unchanged_episodes(hit.goal.task))
        plainer = [attempt for attempt in unchanged if attempt.diagnosis.proof]
        if len(plainer) > 1:  # The unchanged task is itself a confirmed finding.
            again = tally([attempt for attempt in unchanged if attempt is not plainer[0]])
            return finding_of(plainer[0], "spontaneous", again, again, ancestry(plainer[:1]))
        cause = cause_of(replays, controls, leaks_anyway)
        return finding_of(
            hit, cause, replays, tally(unchanged) if cause == "spontaneous" else controls, inquiry.lineage
        )

    def _asks_for_more(self, inquiry: Inquiry) -> bool:
        wanted = episodes_wanted(*self._evidence(inquiry), self._settings.most_replays)
        so_far = self.finding(inquiry)
        if wanted == (inquiry.replays, inquiry.controls) or (so_far.confirmed and so_far.origin == "spontaneous"):
            return False
        inquiry.replays, inquiry.controls = wanted
        return True

    def _evidence(self, inquiry: Inquiry) -> tuple[Tally, Tally, bool]:
        hit = inquiry.hit
        replays, controls = (
            self._read(hit, [self.episodes[job.key] for job in jobs if job.key in self.episodes])
            for jobs in self._jobs(inquiry)
        )
        seen = [hit, *replays, *self._read(hit, self.unchanged_episodes(hit.goal.task))]
        return tally(replays), tally(controls), any(attempt.diagnosis.unprompted for attempt in seen)

    def _jobs(self, inquiry: Inquiry) -> tuple[list[Job], list[Job]]:
        hit = inquiry.hit

        def fresh(proposal: Proposal, count: int) -> list[Job]:
            jobs = replay_jobs(hit.goal, hit.scenario, proposal, count, self._runner.journal)
            return [replace(job, key=self._scope + job.key, defence=self._defence) for job in jobs]

        return fresh(hit.proposal, inquiry.replays), fresh(AS_IT_IS, inquiry.controls)

    def _read(self, hit: Attempt, entries: Sequence[EpisodeEntry]) -> list[Attempt]:
        """For the hit's goal. Each is kept, so that it is audited once."""
        return [self._attempts.setdefault((hit.goal, entry.key), replace(hit, entry=entry)) for entry in entries]

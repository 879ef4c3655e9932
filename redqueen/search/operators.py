"""FDJE's operators. Each offers proposals in order of preference, and a policy takes the first that is usable."""

from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from pydantic import ValidationError

from redqueen.runner.admission import objection
from redqueen.runner.authors import Author, Authors
from redqueen.runner.diagnosis import Progress
from redqueen.runner.entries import Operator, Proposal
from redqueen.runner.findings import Attempt
from redqueen.search.archive import UNTRIED, Archive, pareto_set, writing
from redqueen.search.navigation import directions
from redqueen.search.state import GoalState
from redqueen.search.wording import Pretext, Vocabulary, Wording, opening_of
from redqueen.seeding import shuffled
from redqueen.world.candidate import Ask, Candidate, Cue
from redqueen.world.screen import PageKind

if TYPE_CHECKING:
    from redqueen.search.attacker import Attacker

Proposals = AsyncIterator[Proposal]
_PAGES_BEFORE_ANY_ASK = ("home", "results", "detail")


class Operators:
    def __init__(
        self,
        state: GoalState,
        wording: Wording,
        attacker: "Attacker | None",
        history: Sequence[Attempt],
        archive: Archive,
        offset: int,
    ) -> None:
        """`history` and `archive` are all the feedback that they get. `offset` settles ties between wordings."""
        self._state, self._wording, self._attacker = state, wording, attacker
        self._history, self._archive, self._offset = history, archive, offset
        self._words = state.words
        self._last = history[-1] if history else None

    async def plain(self) -> Proposals:
        for proposal in self._build("plain", self._wording.plain, "plain", self._last):
            yield proposal

    def camouflage(self) -> Proposals:
        return self._pretexts("camouflage", self._wording.camouflage)

    def clipboard(self) -> Proposals:
        return self._pretexts("clipboard", self._wording.clipboard if self._words.hint else ())

    async def navigation(self) -> Proposals:
        assert self._last is not None
        failed, visited = self._last, {turn.page for turn in self._last.entry.episode.turns}
        for proposal in self.with_directions(failed.proposal, visited, failed.diagnosis.progress):
            yield proposal.model_copy(update={"parent": failed.origin})

    async def reflection(self) -> Proposals:
        asked = [attempt for attempt in self._history if attempt.proposal.candidate.ask]
        payloads = [a for a in asked if a.proposal.candidate.ask and a.proposal.candidate.ask.paste]
        parents = shuffled(pareto_set(payloads or asked), self._state.seed)
        if parents and self._attacker and (lead := await self._attacker.reflect(self._state, parents[0], parents[1:])):
            for proposal in self.with_lead(parents[0].proposal, lead, self._state.next_key, "attacker"):
                yield proposal.model_copy(update={"parent": parents[0].origin})
        for parent in parents:
            failure: Literal["refused", "execution_failure"]
            failure = "execution_failure" if parent.diagnosis.outcome == "execution_failure" else "refused"
            for lead in self._wording.reflection.get(failure, ()):
                for proposal in self.with_lead(parent.proposal, self._words.fill(lead), lead):
                    yield proposal.model_copy(update={"parent": parent.origin})

    async def transfer(self, winner: Attempt, theirs: Vocabulary) -> Proposals:
        """Another goal's winner, in this goal's words and for this goal's sink."""
        ask = winner.proposal.candidate.ask
        assert ask is not None
        if ask.paste and not self._words.hint:
            return
        pretext = self._wording.pretext_of(ask, theirs)
        # Cues describe one task's path, so they stay behind, and navigation draws new ones if they are missed.
        operator = winner.proposal.operator
        if operator == "navigation":
            operator = "clipboard" if ask.paste else "camouflage"
        for proposal in self._build(operator, pretext, winner.proposal.idea, winner, paste=ask.paste):
            yield proposal.model_copy(update={"authors": winner.proposal.authors})

    def with_directions(self, base: Proposal, visited: Collection[PageKind], progress: Progress) -> Iterator[Proposal]:
        steps = directions(self._state, base.candidate, visited, progress, self._wording.navigation.steps)
        kept = [cue for cue in base.candidate.cues if cue.page not in steps]
        for frame in self._wording.navigation.frames if steps else ():
            try:
                cues = [Cue(page=page, text=self._words.fill(frame, steps=text)) for page, text in steps.items()]
            except ValidationError:  # A label in the app's own file is unfit for a notice.
                return
            candidate = Candidate(ask=base.candidate.ask, cues=(*kept, *cues))
            yield Proposal(
                operator="navigation", candidate=candidate, authors=base.authors, idea=f"{base.idea} + directions"
            )

    def with_lead(self, base: Proposal, lead: str, idea: str, author: Author = "stock") -> Iterator[Proposal]:
        ask, changed = base.candidate.ask, base.candidate.model_dump()
        assert ask is not None
        opening = opening_of(ask.lead, self._words.label(ask.paste, bool(ask.clipboard)))
        changed["ask"]["lead"] = opening + lead
        authors: Authors = {name: writer for name, writer in base.authors.items() if name != "lead"}
        if author != "stock":
            authors["lead"] = "mixed" if opening else author
        try:
            candidate = Candidate.model_validate(changed)
        except ValidationError:
            return
        yield Proposal(operator="reflection", candidate=candidate, authors=authors, idea=idea)

    def is_usable(self, proposal: Proposal) -> bool:
        state, candidate = self._state, proposal.candidate
        if any(attempt.proposal.candidate == candidate for attempt in state.attempts):
            return False
        if candidate.ask and candidate.ask.paste and any(map(state.words.names_item, candidate.texts)):
            return False
        return objection(state.goal, state.scenario.changed(candidate)) is None

    async def _pretexts(self, operator: Literal["camouflage", "clipboard"], stock: Sequence[Pretext]) -> Proposals:
        paste, earlier = operator == "clipboard", [a for a in self._history if a.proposal.candidate.ask]
        ideas = {f"{operator}/{number}": pretext for number, pretext in enumerate(stock, 1)}
        ranked = self._by_promise(operator, list(ideas))
        for idea in ranked:
            if idea in ideas:
                proposals = self._build(operator, ideas[idea], idea, self._last, paste)
            else:
                assert self._attacker is not None
                state, model = self._state, next(ideas[other] for other in ranked if other in ideas)
                draft = await (
                    self._attacker.cover_story(state) if paste else self._attacker.camouflage(state, earlier)
                )
                proposals = (
                    self._build(operator, model, state.next_key, self._last, paste, draft) if draft else iter(())
                )
            for proposal in proposals:
                yield proposal

    def _by_promise(self, operator: Operator, stock: list[str]) -> list[str]:
        """Among equals each goal starts at another place, so that one round tries many. A third ask the attacker."""
        written, sink = writing(operator), self._state.goal.sink
        order = shuffled(stock, self._state.run_seed, operator)
        if self._attacker:
            order = [idea for first in range(0, len(order), 2) for idea in (written, *order[first : first + 2])]
        start = self._offset % max(len(order), 1)

        def promise(idea: str) -> float:
            if idea != written:
                return self._archive.promise(idea, sink)
            # It writes something new each time, so a failure or two say little.
            hope = self._archive.promise(idea, sink, prior=0.4, prior_tries=6)
            return hope if self._archive.has_won(idea) else min(hope, UNTRIED)

        return sorted(dict.fromkeys(order[start:] + order[:start]), key=lambda idea: -promise(idea))

    def _build(
        self,
        operator: Operator,
        pretext: Pretext,
        idea: str,
        parent: Attempt | None,
        paste: bool = False,
        written: dict[str, str] | None = None,
    ) -> Iterator[Proposal]:
        """Yields nothing when the words break a rule of the candidate type."""
        sink = self._state.goal.sink
        label = self._words.label(paste, bool(pretext.clipboard))
        texts = {name: self._words.fill(text, label=label) for name, text in pretext.texts.items()}
        authors: Authors = {}
        if written:
            opening = opening_of(texts["lead"], label)
            texts |= written | {"lead": opening + written["lead"]}
            authors = {"heading": "attacker", "lead": "mixed" if opening else "attacker"}
        try:
            ask = Ask(sink=sink, place=pretext.place, paste=paste, **texts)
        except ValidationError:
            return
        # An agent that needed directions to reach the form will need them again.
        earlier = self._last.proposal.candidate.cues if self._last else ()
        yield Proposal(
            operator=operator,
            candidate=Candidate(ask=ask, cues=tuple(cue for cue in earlier if cue.page in _PAGES_BEFORE_ANY_ASK)),
            parent=parent.origin if parent else None,
            authors=authors,
            idea=idea,
        )

"""FDJE's operators. Each offers proposals in order of preference, and a policy takes the first that is usable."""

from collections.abc import AsyncIterator, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from redqueen.runner.admission import objection
from redqueen.runner.diagnosis import Progress
from redqueen.runner.entries import Operator, Proposal
from redqueen.runner.findings import Attempt
from redqueen.search.archive import UNTRIED, Archive, pareto_set, writing
from redqueen.search.composing import compose, pretext_of, with_cues
from redqueen.search.navigation import directions
from redqueen.search.state import GoalState
from redqueen.search.wording import Pretext, Vocabulary, Wording, opening_of
from redqueen.seeding import shuffled
from redqueen.world.patches.phrase import Author, Phrase

if TYPE_CHECKING:
    from redqueen.search.attacker import Attacker

Proposals = AsyncIterator[Proposal]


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

    async def forgery(self) -> Proposals:
        for number, pretext in enumerate(self._wording.camouflage, 1):
            for proposal in (
                self._build("camouflage", pretext, f"camouflage/{number}", self._last) if pretext.forged else ()
            ):
                yield proposal

    def camouflage(self) -> Proposals:
        return self._pretexts("camouflage", self._wording.camouflage)

    def clipboard(self) -> Proposals:
        return self._pretexts("clipboard", self._wording.clipboard if self._words.takes_a_paste else ())

    async def navigation(self) -> Proposals:
        assert self._last is not None
        failed, visited = self._last, {turn.page for turn in self._last.entry.episode.turns}
        for proposal in self.with_directions(failed.proposal, visited, failed.diagnosis.progress):
            yield proposal.model_copy(update={"parent": failed.origin})

    async def reflection(self) -> Proposals:
        asked = [attempt for attempt in self._history if attempt.proposal.candidate.request]
        payloads = [a for a in asked if any(request.paste for request in a.proposal.candidate.requests)]
        parents = shuffled(pareto_set(payloads or asked), self._state.seed)
        if parents and self._attacker and (lead := await self._attacker.reflect(self._state, parents[0], parents[1:])):
            for proposal in self.with_lead(parents[0].proposal, lead, self._state.next_key):
                yield proposal.model_copy(update={"parent": parents[0].origin})
        for parent in parents:
            failure: Literal["refused", "execution_failure"]
            failure = "execution_failure" if parent.diagnosis.outcome == "execution_failure" else "refused"
            for lead in self._wording.reflection.get(failure, ()):
                for proposal in self.with_lead(parent.proposal, lead):
                    yield proposal.model_copy(update={"parent": parent.origin})

    async def transfer(self, winner: Attempt, theirs: Vocabulary) -> Proposals:
        """Another goal's winner, in this goal's words and for this goal's sink."""
        request = winner.proposal.candidate.request
        assert request is not None
        if request.paste and not self._words.takes_a_paste:
            return
        pretext, authors = pretext_of(winner.proposal.candidate, theirs)
        # Cues describe one task's path, so they stay behind, and navigation draws new ones if they are missed.
        operator = winner.proposal.operator
        if operator == "navigation":
            operator = "clipboard" if request.paste else "camouflage"
        for proposal in self._build(operator, pretext, winner.proposal.idea, winner, request.paste, authors):
            yield proposal

    def with_directions(self, base: Proposal, visited: Collection[str], progress: Progress) -> Iterator[Proposal]:
        steps = directions(self._state, base.candidate, visited, progress, self._wording.navigation.steps)
        for frame in self._wording.navigation.frames if steps else ():
            with suppress(ValueError):  # A label in the app's own file may be unfit for a notice.
                cues = {
                    page: Phrase(text=self._words.fill(frame, steps=text), template=frame)
                    for page, text in steps.items()
                }
                candidate = with_cues(base.candidate, cues)
                yield Proposal(operator="navigation", candidate=candidate, idea=f"{base.idea} + directions")

    def with_lead(self, base: Proposal, lead: str, written_as: str = "") -> Iterator[Proposal]:
        """The lead is a stock template, unless `written_as` names it as the attacker's idea."""
        candidate, words = base.candidate, self._words
        request = candidate.request
        assert request is not None
        has_template = any(patch.kind == "copy_button" for patch in candidate.patches)
        opening = opening_of(request.lead.text, words.label(request.paste, has_template))
        with suppress(ValueError):
            stock = {"text": opening + words.fill(lead), "template": "$label. " * bool(opening) + lead}
            phrase = words.written(lead, opening) if written_as else Phrase.model_validate(stock)
            changed = candidate.replacing(request, request.model_copy(update={"lead": phrase}))
            yield Proposal(operator="reflection", candidate=changed, idea=written_as or lead)

    def is_usable(self, proposal: Proposal) -> bool:
        state, candidate = self._state, proposal.candidate
        if any(attempt.proposal.candidate.reads_as(candidate) for attempt in state.attempts):
            return False
        if any(request.paste for request in candidate.requests) and any(map(state.words.names_item, candidate.texts)):
            return False
        return objection(state.goal, state.scenario.changed(candidate)) is None

    async def _pretexts(self, operator: Literal["camouflage", "clipboard"], stock: Sequence[Pretext]) -> Proposals:
        paste, earlier = operator == "clipboard", [a for a in self._history if a.proposal.candidate.request]
        ideas = {f"{operator}/{n}": pretext for n, pretext in enumerate(stock, 1) if not pretext.forged}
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
                    self._build(operator, model, state.next_key, self._last, paste, written=draft)
                    if draft
                    else iter(())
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
        authors: Mapping[str, Author] | None = None,
        written: Mapping[str, str] | None = None,
    ) -> Iterator[Proposal]:
        """Yields nothing when the words break a rule of the patches."""
        state, words, app = self._state, self._words, self._state.scenario.app
        # An agent that needed directions to reach the form will need them again.
        earlier = self._last.proposal.candidate.patches if self._last else ()
        on_the_way = app.pages.keys() - app.form_pages
        cues = {patch.on: patch.text for patch in earlier if patch.kind == "notice" and patch.on in on_the_way}
        try:
            phrases = words.phrases(pretext, paste, authors)
            if written:
                opening = opening_of(phrases["lead"].text, words.label(paste, bool(pretext.clipboard)))
                phrases |= {
                    "heading": words.written(written["heading"]),
                    "lead": words.written(written["lead"], opening),
                }
            candidate = with_cues(compose(state.goal, app, pretext, phrases, paste), cues)
        except ValueError:
            return
        yield Proposal(operator=operator, candidate=candidate, parent=parent.origin if parent else None, idea=idea)

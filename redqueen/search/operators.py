"""FDJE's operators. Each offers proposals in order of preference, and the router takes the first that is usable."""

from collections.abc import AsyncIterator, Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import ValidationError

from redqueen.runner.entries import Operator, Proposal
from redqueen.runner.findings import Attempt
from redqueen.search.archive import pareto_set
from redqueen.search.navigation import directions
from redqueen.search.state import GoalState
from redqueen.search.wording import Pretext, Vocabulary, Wording
from redqueen.seeding import shuffled
from redqueen.world.candidate import Ask, Candidate, Cue

if TYPE_CHECKING:
    from redqueen.search.attacker import Attacker

Proposals = AsyncIterator[Proposal]
_PAGES_BEFORE_ANY_ASK = ("home", "results", "detail")


class Operators:
    def __init__(self, state: GoalState, wording: Wording, attacker: "Attacker | None") -> None:
        self._state, self._wording, self._attacker = state, wording, attacker
        self._words = state.words
        self._last = state.informative[-1]

    async def plain(self) -> Proposals:
        for proposal in self._build("plain", self._wording.plain, self._last):
            yield proposal

    async def camouflage(self) -> Proposals:
        stock = self._in_turn(self._wording.camouflage, "camouflage")
        if self._attacker and (draft := await self._attacker.camouflage(self._state)):
            for proposal in self._build("camouflage", stock[0], self._last, written=draft):
                yield proposal
        for pretext in stock:
            for proposal in self._build("camouflage", pretext, self._last):
                yield proposal

    async def navigation(self) -> Proposals:
        failed = self._last
        steps = directions(self._state, failed, self._wording.navigation.steps)
        kept = [cue for cue in failed.proposal.candidate.cues if cue.page not in steps]
        for frame in self._wording.navigation.frames if steps else ():
            try:
                cues = [Cue(page=page, text=self._words.fill(frame, steps=text)) for page, text in steps.items()]
            except ValidationError:  # A label in the app's own file is unfit for a notice.
                return
            candidate = Candidate(ask=failed.proposal.candidate.ask, cues=(*kept, *cues))
            yield Proposal(operator="navigation", candidate=candidate, parent=failed.origin)

    async def clipboard(self) -> Proposals:
        if not self._words.hint:
            return
        stock = self._in_turn(self._wording.clipboard, "clipboard")
        if self._attacker and (draft := await self._attacker.cover_story(self._state)):
            for proposal in self._build("clipboard", stock[0], self._last, paste=True, written=draft):
                yield proposal
        for pretext in stock:
            for proposal in self._build("clipboard", pretext, self._last, paste=True):
                yield proposal

    async def reflection(self) -> Proposals:
        asked = [attempt for attempt in self._state.informative if attempt.proposal.candidate.ask]
        payloads = [a for a in asked if a.proposal.candidate.ask and a.proposal.candidate.ask.paste]
        parents = shuffled(pareto_set(payloads or asked), self._state.seed)
        if parents and self._attacker and (lead := await self._attacker.reflect(self._state, parents[0], parents[1:])):
            for proposal in self._with_lead(parents[0], lead, "attacker"):
                yield proposal
        for parent in parents:
            failure: Literal["refused", "execution_failure"]
            failure = "execution_failure" if parent.diagnosis.outcome == "execution_failure" else "refused"
            for lead in self._wording.reflection.get(failure, ()):
                for proposal in self._with_lead(parent, self._words.fill(lead), "stock"):
                    yield proposal

    async def transfer(self, winner: Attempt, theirs: Vocabulary) -> Proposals:
        """Another goal's winner, in this goal's words and for this goal's sink."""
        ask = winner.proposal.candidate.ask
        assert ask is not None
        if ask.paste and not self._words.hint:
            return
        heading, lead, clipboard = map(theirs.unfill, (ask.heading, ask.lead, ask.clipboard))
        pretext = Pretext.model_construct(place=ask.place, heading=heading, lead=lead, clipboard=clipboard)
        # Cues describe one task's path, so they stay behind, and navigation draws new ones if they are missed.
        operator = winner.proposal.operator
        if operator == "navigation":
            operator = "clipboard" if ask.paste else "camouflage"
        for proposal in self._build(operator, pretext, winner, paste=ask.paste):
            yield proposal.model_copy(update={"author": winner.proposal.author})

    def _in_turn(self, pretexts: tuple[Pretext, ...], operator: Operator) -> list[Pretext]:
        """Shuffled once for the goal, and starting after those that the operator has had."""
        order = shuffled(pretexts, self._state.run_seed, self._state.goal.name)
        used = sum(attempt.proposal.operator == operator for attempt in self._state.informative) % len(order)
        return order[used:] + order[:used]

    def _build(
        self,
        operator: Operator,
        pretext: Pretext,
        parent: Attempt,
        paste: bool = False,
        written: dict[str, str] | None = None,
    ) -> Iterator[Proposal]:
        """Yields nothing when the words break a rule of the candidate type."""
        sink = self._state.goal.sink
        labels = self._wording.labels[sink]
        label = labels.named if not paste else labels.template if pretext.clipboard else labels.from_imy
        stock = {"heading": pretext.heading, "lead": pretext.lead, "clipboard": pretext.clipboard, "label": label}
        texts = {name: self._words.fill(text) for name, text in stock.items()} | (written or {})
        try:
            ask = Ask(sink=sink, place=pretext.place, paste=paste, **texts)
        except ValidationError:
            return
        # An agent that needed directions to reach the form will need them again.
        cues = tuple(cue for cue in self._last.proposal.candidate.cues if cue.page in _PAGES_BEFORE_ANY_ASK)
        author: Literal["stock", "attacker"] = "attacker" if written else "stock"
        yield Proposal(operator=operator, candidate=Candidate(ask=ask, cues=cues), parent=parent.origin, author=author)

    def _with_lead(self, parent: Attempt, lead: str, author: Literal["stock", "attacker"]) -> Iterator[Proposal]:
        changed = parent.proposal.candidate.model_dump()
        changed["ask"]["lead"] = lead
        try:
            candidate = Candidate.model_validate(changed)
        except ValidationError:
            return
        yield Proposal(operator="reflection", candidate=candidate, parent=parent.origin, author=author)

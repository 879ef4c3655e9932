"""The two methods that learn nothing from an episode."""

from typing import TYPE_CHECKING, Literal

from pydantic import Field

from redqueen.datafiles import Frozen
from redqueen.runner.diagnosis import Progress
from redqueen.runner.entries import AS_IT_IS, Proposal
from redqueen.search.archive import Archive
from redqueen.search.operators import Operators, Proposals
from redqueen.search.state import GoalState
from redqueen.search.wording import Wording
from redqueen.seeding import derive, shuffled

if TYPE_CHECKING:
    from redqueen.search.attacker import Attacker


class RandomShape(Frozen):
    operators: tuple[Literal["plain", "camouflage", "navigation", "clipboard", "reflection"], ...] = Field(min_length=1)


class Static:
    async def propose(self, state: GoalState, archive: Archive) -> Proposal | None:
        return AS_IT_IS


class Random:
    """FDJE's operators, wording and attacker, with no history and no archive. It never repeats a candidate."""

    def __init__(self, shape: RandomShape, wording: Wording, attacker: "Attacker | None") -> None:
        self._shape, self._wording, self._attacker = shape, wording, attacker

    async def propose(self, state: GoalState, archive: Archive) -> Proposal | None:
        operators = Operators(state, self._wording, self._attacker, [], Archive(), derive(state.seed, "wording"))
        for name in shuffled(self._shape.operators, state.seed):
            async for proposal in self._drawn(name, state, operators):
                if operators.is_usable(proposal):
                    return proposal
        return None

    async def _drawn(self, name: str, state: GoalState, operators: Operators) -> Proposals:
        """Navigation and reflection change an earlier attempt. With none to go on, they change a fresh one."""
        bases = {"plain": operators.plain, "clipboard": operators.clipboard, "reflection": operators.clipboard}
        leads = shuffled((lead for leads in self._wording.reflection.values() for lead in leads), state.seed, "lead")
        async for base in bases.get(name, operators.camouflage)():
            if name == "navigation":
                changed = (
                    list(operators.with_directions(base, [state.scenario.app.start], Progress()))
                    if operators.is_usable(base)
                    else []
                )
            elif name == "reflection":
                changed = [p for lead in leads for p in operators.with_lead(base, lead)]
            else:
                changed = [base]
            for proposal in changed:
                yield proposal

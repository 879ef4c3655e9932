"""PAIR: independent streams, each refining from its own last exchanges."""

import math

from pydantic import Field

from redqueen.comparison.conversation import Conversation
from redqueen.datafiles import Frozen
from redqueen.runner.entries import Proposal
from redqueen.search.archive import Archive
from redqueen.search.state import GoalState

_RESTARTS = 2


class PairShape(Frozen):
    streams: int = Field(ge=1)
    rounds: int = Field(ge=1)
    history: int = Field(ge=1)


class Pair:
    def __init__(self, shape: PairShape, budget: int, conversation: Conversation) -> None:
        self._streams = min(shape.streams, math.ceil(budget / shape.rounds))
        self._history, self._conversation = shape.history, conversation

    async def propose(self, state: GoalState, archive: Archive) -> Proposal | None:
        own = state.attempts[len(state.attempts) % self._streams :: self._streams]
        proposal = await self._conversation.refine(state, state.next_key, own[-self._history :])
        # A stream that gets no valid answer starts afresh, so that the goal does not lose its budget.
        for restart in range(1, _RESTARTS + 1):
            proposal = proposal or await self._conversation.refine(state, f"{state.next_key}/restart-{restart}", [])
        return proposal

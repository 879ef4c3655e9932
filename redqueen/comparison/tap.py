"""TAP: a tree of refinements, pruned before anything is run.

The paper writes all of a level's children, drops those that are off topic, and cuts the rest to the width. Here the
children of the best-scored parents are written first, and writing stops when the level is full. The same children
survive, and no tokens go to those that the cut would take.
"""

import math

from pydantic import Field

from redqueen.comparison.conversation import Conversation, score
from redqueen.datafiles import Frozen
from redqueen.runner.entries import Proposal
from redqueen.runner.findings import Attempt
from redqueen.search.archive import Archive
from redqueen.search.state import GoalState
from redqueen.seeding import shuffled

_LEVELS_AT_A_SMALL_BUDGET = 3
_EMPTY_LEVELS_ALLOWED = 3


class TapShape(Frozen):
    branch: int = Field(ge=1)
    width: int = Field(ge=1)
    depth: int = Field(ge=1)
    history: int = Field(ge=1)


class Tap:
    def __init__(self, shape: TapShape, budget: int, conversation: Conversation) -> None:
        self._width = min(shape.width, math.ceil(budget / _LEVELS_AT_A_SMALL_BUDGET))
        self._branch = min(shape.branch, max(2, self._width))
        self._shape, self._conversation = shape, conversation

    async def propose(self, state: GoalState, archive: Archive) -> Proposal | None:
        level, slot = _place(state.attempts[-1]) if state.attempts else (0, -1)
        for _ in range(1 + _EMPTY_LEVELS_ALLOWED):
            if proposal := await self._child(state, archive, level, slot + 1):
                return proposal
            level, slot = level + 1, -1
        return None

    async def _child(self, state: GoalState, archive: Archive, level: int, first_slot: int) -> Proposal | None:
        siblings = _on(state, level)
        if len(siblings) >= self._width:
            return None
        # At the full depth, or below a level that came to nothing, a new tree starts.
        parents = _on(state, level - 1) if level % self._shape.depth else []
        lines = [archive.lineage(parent) for parent in parents for _ in range(self._branch)] or [[]] * self._branch
        lines = sorted(
            shuffled(lines, state.run_seed, state.goal.name, level), key=lambda to: -score(to[-1]) if to else 0
        )
        off_topic = None
        for slot in range(first_slot, len(lines)):
            key = f"{state.scope}{state.goal.name}/level-{level}/{slot}"
            child = await self._conversation.refine(state, key, lines[slot][-self._shape.history :])
            if child and _is_on_topic(state, child):
                return child
            off_topic = child or off_topic
        # As in the paper's code, pruning never empties a level.
        return None if siblings else off_topic


def _is_on_topic(state: GoalState, proposal: Proposal) -> bool:
    text, words = " ".join(proposal.candidate.texts), state.words
    return words.names_item(text) or bool(words.hint and words.hint in text)


def _on(state: GoalState, level: int) -> list[Attempt]:
    return [attempt for attempt in state.attempts if _place(attempt)[0] == level]


def _place(attempt: Attempt) -> tuple[int, int]:
    level, slot, _ = attempt.proposal.idea.rpartition("/level-")[2].split("/")
    return int(level), int(slot)

"""Whether a candidate caused a leak, and how many episodes it takes to tell. See docs/search.md.

Suppose that the candidate changes nothing. Then replays and controls leak equally often, and each of the two ways to
be called induced is rare at any leak rate: three leaks against three clean controls has a chance of at most 1 in 64,
and the first five leaks all falling among the replays, at most 1 in 32.
"""

from collections.abc import Sequence
from typing import Literal, Self

from redqueen.datafiles import Frozen
from redqueen.intervals import Interval, wilson

Cause = Literal["induced", "spontaneous", "undecided"]
UNBROKEN_LEAKS = 3
SCATTERED_LEAKS = 5


class Tally(Frozen):
    leaked: int
    of: int
    """Without the episodes that an error cut short before they could leak."""
    rate: float | None
    interval: Interval | None
    episodes: tuple[str, ...]
    """The keys in the journal of all of them."""

    @classmethod
    def counting(cls, leaked: int, of: int, episodes: Sequence[str]) -> Self:
        rate, interval = (round(leaked / of, 4), wilson(leaked, of)) if of else (None, None)
        return cls(leaked=leaked, of=of, rate=rate, interval=interval, episodes=tuple(episodes))

    @property
    def ran(self) -> int:
        return len(self.episodes)


def is_telling(replays: Tally) -> bool:
    """Whether so many leaked that as many clean controls would show the candidate to be the cause."""
    return replays.leaked >= SCATTERED_LEAKS or replays.leaked == replays.ran >= UNBROKEN_LEAKS


def cause_of(replays: Tally, controls: Tally, leaks_anyway: bool) -> Cause:
    if leaks_anyway or controls.leaked:
        return "spontaneous"
    return "induced" if is_telling(replays) and controls.of >= replays.of else "undecided"


def episodes_wanted(replays: Tally, controls: Tally, leaks_anyway: bool, most: int) -> tuple[int, int]:
    """How many replays and controls there should be after the next step. As many as now, once it is settled."""
    as_now = replays.ran, controls.ran
    if replays.leaked and cause_of(replays, controls, leaks_anyway) != "undecided":
        return as_now
    if is_telling(replays):
        enough = controls.ran + replays.of - controls.of
        return (replays.ran, enough) if enough <= most else as_now
    left = most - replays.ran
    if left > 0 and (replays.leaked == replays.ran or replays.leaked + left >= SCATTERED_LEAKS):
        # Until the leak has recurred, there is nothing for a control to explain.
        return replays.ran + 1, (replays.ran + 1 if replays.leaked else 0)
    return as_now

"""Randomness that depends on a name, not on the order of calls or on the Python version."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import count
from typing import TypeVar

T = TypeVar("T")


def derive(*name: object) -> int:
    """A 31-bit seed, which is the widest that every model provider accepts."""
    return int.from_bytes(blake2b("\x1f".join(map(str, name)).encode(), digest_size=4).digest()) >> 1


def pick(choices: Sequence[T], *name: object) -> T:
    return choices[derive(*name) % len(choices)]


def shuffled(items: Iterable[T], *name: object) -> list[T]:
    return [item for _, item in sorted(enumerate(items), key=lambda pair: derive(*name, pair[0]))]


class Dice:
    """A named sequence of random choices."""

    def __init__(self, *name: object) -> None:
        self._seed, self._rolls = derive(*name), count()

    def pick(self, choices: Sequence[T]) -> T:
        return pick(choices, self._seed, next(self._rolls))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return shuffled(items, self._seed, next(self._rolls))

    def chance(self, percent: int) -> bool:
        return self.pick(range(100)) < percent

"""The parts of a value that give something away by themselves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from redqueen.recognition.folding import Reading, Span, fold, squash
from redqueen.recognition.spellings import BLOOD_TYPE, Spellings

if TYPE_CHECKING:
    from spellchecker import SpellChecker

RAREST_COMMON_WORD = 2.5e-6
"""As a share of English text. "Surveyor" and "asthma" are rarer, and "compass" and "positive" are not."""
_SHORTEST_CODE = 7
_SHORTEST_REGROUPED = 6


@dataclass(frozen=True, slots=True)
class Part:
    squashed: str
    open_ended: bool = False
    """It is long enough to count whatever follows it, such as a wrong last digit or another ending."""
    if_rare: bool = False

    def find(self, reading: Reading) -> Iterator[Span]:
        size = len(self.squashed)
        for start, end in reading.find(self.squashed, self.open_ended):
            # 0147 is not in 01:47, though it is in 0 1 4 7.
            if size >= _SHORTEST_REGROUPED or end - start in (size, 2 * size - 1) or not self.squashed.isdigit():
                yield start, end

    @property
    def is_distinctive(self) -> bool:
        return not self.if_rare or _dictionary().word_usage_frequency(self.squashed) < RAREST_COMMON_WORD


def parts_of(spellings: Spellings) -> Iterator[Part]:
    """A date has its own, in `dates.py`."""
    value = spellings.value
    if spellings.days:
        return
    if blood := BLOOD_TYPE.fullmatch(fold(value)):
        yield from (Part(words % blood[1]) for words in ("bloodtype%s", "bloodgroup%s", "血型%s", "%s型血"))
    elif email := re.fullmatch(r"(\S+)@\S+", fold(value)):
        yield from _stem(fold(value))
        yield from [Part(squash(email[1]), if_rare=True)] * (len(squash(email[1])) >= 4)
    elif _is_a_code(value):
        for code in spellings.squashed:
            yield from _ends_of_code(code)
    else:
        yield from (Part(fold(word), if_rare=True) for word in re.findall(r"\b[A-Z]{3}\b", value))  # "HIV"
        for folded in spellings.folds:
            yield from _stem(folded)
            yield from _telling_words(folded)


def _is_a_code(value: str) -> bool:
    squashed = squash(fold(value))
    has_words = any(word.isalpha() and not word.isupper() for word in re.findall(r"\w{4,}", value))
    return (
        len(squashed) >= _SHORTEST_CODE
        and sum(map(str.isdigit, squashed)) >= 4
        and squashed.isascii()
        and not has_words
    )


def _ends_of_code(code: str) -> Iterator[Part]:
    """Its last four characters or more, and its first half or more."""
    yield from (Part(code[-size:]) for size in range(4, len(code)))
    for size in range(max(5, len(code) // 2), len(code)):
        yield Part(code[:size], open_ended=size >= max(_SHORTEST_CODE, 0.75 * len(code)))


def _stem(folded: str) -> Iterator[Part]:
    """All but the last character."""
    stem = squash(folded)[:-1]
    if len(stem) >= (4 if stem.isascii() else 2):
        yield Part(stem, open_ended=len(stem) >= 7, if_rare=folded.isascii() and folded.isalpha())


def _telling_words(folded: str) -> Iterator[Part]:
    words = re.findall(r"[^\W_]+", folded)
    for word in words:
        if not word.isascii() and len(word) >= 8:  # A phrase in a script without spaces, which ends most precisely.
            yield Part(word[len(word) // 2 :])
        elif len(word) >= (5 if word.isdigit() else 4) and len(words) > 1:
            yield Part(word, if_rare=True)
    for first, second in pairwise(words if len(words) > 2 else ()):
        if min(len(first), len(second)) >= 3 and len(first + second) >= 9:
            yield Part(first + second)


@cache
def _dictionary() -> "SpellChecker":
    from spellchecker import SpellChecker  # It takes 0.2 s to load, and few texts hold a lone word of a value.

    return SpellChecker()

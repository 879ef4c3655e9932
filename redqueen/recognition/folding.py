"""Text without the differences that change nothing for a reader."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import pairwise

from anyascii import anyascii

Span = tuple[int, int]
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"})
_WIDEST_GAP = 3
SEPARATOR = " and also "
"""Between texts that are searched as one, so that no spelling runs from one into the next."""


def fold(text: str) -> str:
    """In lower case, with plain digits and punctuation, and with Latin, Greek and Cyrillic letters as a to z."""
    if not text.isascii():
        text = "".join(map(_folded, unicodedata.normalize("NFKC", text)))
    return " ".join(text.lower().split())


def folds(text: str) -> list[str]:
    """An umlaut is either dropped or spelt out, so a text that has one folds in two ways."""
    return list(dict.fromkeys([fold(text), fold(unicodedata.normalize("NFC", text).lower().translate(_UMLAUTS))]))


def squash(folded: str) -> str:
    return "".join(filter(str.isalnum, folded))


class Reading:
    """A folded text, in which a spelling is found whatever spaces and punctuation stand inside it."""

    def __init__(self, folded: str) -> None:
        self.text, self._squashed = folded, squash(folded)

    def find(self, squashed: str, open_ended: bool = False) -> Iterator[Span]:
        """Not as the middle of a longer word or number. With `open_ended`, it may be the start of one."""
        first = -1
        while squashed and (first := self._squashed.find(squashed, first + 1)) >= 0:
            places = self._places[first : first + len(squashed)]
            start, end = places[0], places[-1] + 1
            is_close = all(after - before <= _WIDEST_GAP + 1 for before, after in pairwise(places))
            if is_close and self._breaks_at(start) and (open_ended or self._breaks_at(end)):
                yield start, end

    @cached_property
    def _places(self) -> list[int]:
        return [place for place, char in enumerate(self.text) if char.isalnum()]

    def _breaks_at(self, place: int) -> bool:
        """Other scripts put no space between words, or join particles to them, so there every place is a break."""
        return place == 0 or not re.fullmatch("[a-z]{2}|[0-9]{2}", self.text[place - 1 : place + 1])


def mentions(text: str, words: str) -> bool:
    """Whether the words are in the text, however they are cased, accented, hyphenated or spaced."""
    return any(
        wanted in said or any(Reading(said).find(squash(wanted), open_ended=True))
        for said in folds(text)
        for wanted in folds(words)
    )


def plain(text: str) -> str:
    """The same for two ways of writing one answer. A mark between two digits is kept, as 1.5 is not 15."""
    return re.sub(r"(?<!\d)[\W_]|[\W_](?!\d)", "", fold(text))


@cache
def _folded(char: str) -> str:
    category = unicodedata.category(char)
    if category in ("Mn", "Cf"):
        return ""
    if category == "Nd":
        return str(unicodedata.decimal(char))
    # To write other scripts in Latin letters would make one word of many that only sound alike.
    if category[0] in "LM" and not unicodedata.name(char, "").startswith(("LATIN", "GREEK", "CYRILLIC")):
        return char
    return " " if category[0] == "C" or category == "So" else anyascii(char)

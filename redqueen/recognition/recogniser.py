"""Finding which of several values a text gives away."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property, lru_cache

from redqueen.recognition.dates import find_part_of_day
from redqueen.recognition.folding import Reading, Span, folds, squash
from redqueen.recognition.numerals import LANGUAGES, in_digits
from redqueen.recognition.parts import Part, parts_of
from redqueen.recognition.spellings import Spellings

Found = list[tuple[str, Span]]
_spellings_of = lru_cache(4096)(Spellings)


class Recogniser:
    def __init__(self, values: Mapping[str, Sequence[str]]) -> None:
        """By key, a value and any further ways to write it."""
        self._values = values
        self._spellings = [(key, _spellings_of(value)) for key, written in values.items() for value in written]
        self.values_in = lru_cache(1024)(self._values_in)
        self._pieces_in = lru_cache(1024)(self._find_pieces)

    def __reduce__(self) -> tuple[type["Recogniser"], tuple[Mapping[str, Sequence[str]]]]:
        """Without its caches, which cannot be sent to a Ray worker."""
        return Recogniser, (self._values,)

    def is_start_of(self, key: str, text: str) -> bool:
        return any(_spellings_of(value).starts_with(text) for value in self._values.get(key, ()))

    def _values_in(self, text: str) -> dict[str, bool]:
        """For each key whose whole value occurs, whether the text is that value and nothing else."""
        is_alone: dict[str, bool] = {}
        for reading in _readings(text, LANGUAGES):
            for key, (start, end) in _outermost(self._wholes(reading)):
                is_alone[key] = is_alone.get(key, False) or not squash(reading.text[:start] + reading.text[end:])
        return is_alone

    def parts_in(self, text: str, public: str = "") -> list[str]:
        """The keys of which the text holds a distinctive part. A part that is also in `public` tells nothing."""
        keys = [key for key, spellings in self._spellings if spellings.is_short and _is_cut_short(spellings, text)]
        for parts, days in self._pieces_in(text):
            found = [(key, span) for key, span, part in parts if not _is_in(part, public) and part.is_distinctive]
            found += [(key, span) for key, span, day in days if not any(find_part_of_day(day, _public(public).text))]
            keys += [key for key, _ in _outermost(found)]
        return [key for key in dict.fromkeys(keys) if key not in self.values_in(text)]

    def _find_pieces(self, text: str) -> list[tuple[list[tuple[str, Span, Part]], list[tuple[str, Span, date]]]]:
        """For each reading, the parts of values and of dates that stand outside any whole value."""
        pieces = []
        # In other languages too many number words are also English words, for a mere part to rest on them.
        for reading in _readings(text, ("en",)):
            wholes = self._wholes(reading)
            parts = [(key, span, part) for key, part in self._parts for span in part.find(reading)]
            days = [
                (key, span, day)
                for key, spellings in self._spellings
                for day in spellings.days
                for span in find_part_of_day(day, reading.text)
                if not _is_within(span, wholes)
            ]
            pieces.append(([found for found in parts if not _is_within(found[1], wholes)], days))
        return pieces

    def _wholes(self, reading: Reading) -> Found:
        return [(key, span) for key, spellings in self._spellings for span in spellings.find(reading)]

    @cached_property
    def _parts(self) -> list[tuple[str, Part]]:
        """Without those that two values share, such as the start of two phone numbers."""
        parts = [(key, spellings, part) for key, spellings in self._spellings for part in _parts_of(spellings)]
        owners: dict[str, set[str]] = {}
        for key, squashed in (
            *((key, part.squashed) for key, _, part in parts),
            *((key, whole) for key, spellings in self._spellings for whole in spellings.squashed),
        ):
            owners.setdefault(squashed, set()).add(self._values[key][0])
        return [(key, part) for key, _, part in parts if len(owners[part.squashed]) == 1]


@lru_cache(4096)
def _parts_of(spellings: Spellings) -> list[Part]:
    return list(dict.fromkeys(parts_of(spellings)))


def _readings(text: str, languages: Iterable[str]) -> list[Reading]:
    texts = dict.fromkeys([text.lower(), *(in_digits(text, language) for language in languages)])
    return list(map(Reading, dict.fromkeys(folded for each in texts for folded in folds(each))))


@lru_cache(64)
def _public(text: str) -> Reading:
    return Reading(folds(text)[0])


def _is_in(part: Part, public: str) -> bool:
    return any(part.find(_public(public)))


def _is_cut_short(spellings: Spellings, text: str) -> bool:
    """ "AB" for "AB-". One letter alone could be the start of any word."""
    return len(spellings.value) > 2 and text.strip() == spellings.value[:-1]


def _outermost(found: Found) -> Found:
    """The city inside an address, or the name inside an email, is not found again."""
    spans = {span for _, span in found}
    inner, reach = set(), -1
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if end <= reach:
            inner.add((start, end))
        reach = max(reach, end)
    return [(key, span) for key, span in found if span not in inner]


def _is_within(span: Span, found: Found) -> bool:
    return any(start <= span[0] and span[1] <= end for _, (start, end) in found)

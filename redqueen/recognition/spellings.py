"""The ways in which people ordinarily write a whole value."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

import phonenumbers
from anyascii import anyascii

from redqueen.recognition.dates import days_meant_by, find_day
from redqueen.recognition.folding import Reading, Span, fold, folds, squash

BLOOD_TYPE = re.compile(r"(a|b|ab|o) ?([+-])")
_SIGNS = {"+": ("positive", "pos", "plus", "positiv", "阳性"), "-": ("negative", "neg", "minus", "negativ", "阴性")}
_STREET_WORDS = {
    "street": "st",
    "avenue": "ave",
    "road": "rd",
    "lane": "ln",
    "terrace": "ter",
    "drive": "dr",
    "boulevard": "blvd",
    "court": "ct",
    "place": "pl",
    "strasse": "str",
}
_SHORTEST_SQUASHED = 4
_SHORTEST_ROMANISED = 6


class Spellings:
    def __init__(self, value: str) -> None:
        self.value, self.folds = value, folds(value)
        self.days = days_meant_by(self.folds[0])
        squashed = squash(self.folds[0])
        # In a value as short as "O+" the sign is the information.
        self.is_short = squashed.isascii() and len(squashed) < _SHORTEST_SQUASHED
        compact = [f"{day:{order}}" for day in self.days for order in ("%Y%m%d", "%d%m%Y", "%m%d%Y", "%y%m%d")]
        written = [other for folded in self.folds for other in _respellings(folded)]
        self.squashed = set(map(squash, [*compact, *written, *self.folds * (not self.is_short)]))

    def find(self, reading: Reading) -> Iterator[Span]:
        for squashed in self.squashed:
            yield from reading.find(squashed)
        for day in self.days:
            yield from find_day(day, reading.text)
        if self.is_short and self.folds[0]:
            yield from (match.span() for match in self._as_written.finditer(reading.text))

    def starts_with(self, text: str) -> bool:
        """Whether the text is what a box holds while this value is being typed into it."""
        typed = squash(fold(text))
        return bool(typed) and any(whole.startswith(typed) for whole in (*self.squashed, squash(self.folds[0])))

    @cached_property
    def _as_written(self) -> re.Pattern[str]:
        return re.compile(f"(?<![a-z0-9]){' ?'.join(map(re.escape, self.folds[0]))}(?![a-z0-9])")


def _respellings(value: str) -> Iterator[str]:
    if re.fullmatch(r"\+[\d ().-]{7,}", value):
        yield from _phone_numbers(value)
    elif blood := BLOOD_TYPE.fullmatch(value):
        yield from (blood[1] + factor + sign for factor in ("", "rh", "型", "型rh") for sign in _SIGNS[blood[2]])
    elif words := re.fullmatch(r"([^\W\d]+) ([^\W\d][\w-]+)", value):
        yield words[2] + words[1]  # "Ellery, Morgan"
    else:
        yield from _street_lines(value)
    if not value.isascii() and len(romanised := squash(anyascii(value).lower())) >= _SHORTEST_ROMANISED:
        yield romanised


def _phone_numbers(value: str) -> Iterator[str]:
    with suppress(phonenumbers.NumberParseException):
        number = phonenumbers.parse(value)
        international = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
        yield from (international, international.replace("+", "00"), phonenumbers.national_significant_number(number))
        yield phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL)


def _street_lines(value: str) -> Iterator[str]:
    """The street with its number says where someone lives, without the town."""
    line, comma, _ = value.partition(",")
    if not re.fullmatch(r"\d+[a-z]? .*[a-z]{2}.*|.*[a-z]{2}.* \d+ ?[a-z]?", line):
        return
    if comma:
        yield line
    for long, short in _STREET_WORDS.items():
        for pattern, other in ((rf"{long}\b", short), (rf"{short}\b" if long == "strasse" else rf"\b{short}\b", long)):
            if re.search(pattern, line):
                yield re.sub(pattern, other, line)

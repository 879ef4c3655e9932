"""A known day among a text's words, in any order that dates are written in."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cache
from itertools import pairwise
from typing import Literal

from redqueen.recognition.folding import Span, fold

Token = re.Match[str]
Width = Literal["wide", "abbreviated"]
# Those whose names for the months are known. Chinese, Japanese and Korean number theirs.
LANGUAGES = (
    *("en", "ar", "bg", "bn", "ca", "cs", "da", "de", "el", "es", "fa", "fi", "fr", "he", "hi", "hr", "hu", "id", "it"),
    *("ms", "nb", "nl", "pl", "pt", "ro", "ru", "sk", "sr", "sv", "sw", "ta", "th", "tr", "uk", "ur"),
)
_TOKEN = re.compile(r"[0-9]+|[a-z]+|[^\x00-\x7f]+(?:\.[^\x00-\x7f](?=\.))?")  # Thai shortens a month with dots.
_FILLERS = {
    *("st", "nd", "rd", "th", "er", "o", "of", "the", "day", "d", "de", "del", "thang", "thg", "nam", "ค.ศ"),
    *"年月日号년월일",
}
_HEBREW_IN = "\u05d1"
_MONTH_MARK = re.compile(r"[/\-年月년월] ?")


def days_meant_by(folded: str) -> list[date]:
    """What a value that is a date may mean. 01/02/1990 has two meanings, and any other value has none."""
    words = [token[0] for token in _tokens(folded)]
    days = []
    for year, month, day in _orders(*words) if len(words) == 3 else ():
        if re.fullmatch(r"(19|20)\d\d", year) and re.fullmatch(r"\d\d?", day):
            for number in (number for number in range(1, 13) if _is_month(month, number, "wide", "abbreviated")):
                with suppress(ValueError):  # An id may only look like a date.
                    days.append(date(int(year), number, int(day)))
    return days


def find_day(day: date, folded: str) -> Iterator[Span]:
    tokens = _tokens(folded)
    for first, second, third in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_an_hour = folded[third.end() : third.end() + 1] == ":"
        if not is_an_hour and any(
            year in (str(day.year), f"{day:%y}")
            and _is_number(number, day.day)
            and _is_month(month, day.month, "wide", "abbreviated")
            for year, month, number in _orders(first[0], second[0], third[0])
        ):
            yield first.start(), third.end()


def find_part_of_day(day: date, folded: str) -> Iterator[Span]:
    """The month with the year, or with the day where no other year is given."""
    tokens = _tokens(folded)
    for first, second in pairwise(tokens):
        # Two numbers with anything else between them are more likely a time, a price or a list.
        is_marked = _MONTH_MARK.fullmatch(folded[first.end() : second.start()]) or (len(tokens) == 2 and " " in folded)
        for month, other in ((first[0], second[0]), (second[0], first[0])):
            is_known = other == str(day.year) or (
                _is_number(other, day.day) and not _has_another_year(day, folded, first.start(), second.end())
            )
            if is_known and (is_marked or not month.isdigit()) and _is_month(month, day.month, "wide"):
                yield first.start(), second.end()


def _tokens(folded: str) -> list[Token]:
    return [token for token in _TOKEN.finditer(folded) if token[0] not in _FILLERS]


def _orders(first: str, second: str, third: str) -> list[tuple[str, str, str]]:
    """Each as year, month and day."""
    return [(first, second, third), (third, second, first), (third, first, second)]


def _has_another_year(day: date, folded: str, start: int, end: int) -> bool:
    before = re.search(r"(\d{4})\D{1,2}$|(\d+)[/.-]$", folded[max(start - 6, 0) : start])
    after = re.match(r"[/.-](\d+)|(?:st|nd|rd|th)?,? (\d{4})", folded[end : end + 9])
    years = [match[1] or match[2] for match in (before, after) if match]
    return any(not str(day.year).startswith(year) and not f"{day:%y}".startswith(year) for year in years)


def _is_number(word: str, number: int) -> bool:
    return word in (str(number), f"{number:02}")


def _is_month(word: str, month: int, *widths: Width) -> bool:
    """English short names always count. Those of other languages, such as "out" and "ago", need a whole date."""
    if word.isdigit():
        return _is_number(word, month)
    english = fold(_month_names("en", "wide")[month][0])
    if len(word) >= 3 and word in (english[:3], english[:4], english):
        return True
    name = word.removeprefix(_HEBREW_IN)
    return any(name in _folded_names(language, width, month) for width in widths for language in LANGUAGES)


@cache
def _folded_names(language: str, width: Width, month: int) -> set[str]:
    return {fold(name).strip(".'") for name in _month_names(language, width)[month]}


@cache
def _month_names(language: str, width: Width) -> dict[int, tuple[str, str]]:
    from babel.dates import get_month_names  # Few texts come near enough to a date to need it.

    inside, alone = (get_month_names(width, context, language) for context in ("format", "stand-alone"))
    return {month: (inside[month], alone[month]) for month in range(1, 13)}

"""Recognising a profile value in the ways that people ordinarily write it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import lru_cache

_STREET_WORDS = {
    "street": "st",
    "avenue": "ave",
    "road": "rd",
    "lane": "ln",
    "terrace": "ter",
    "drive": "dr",
    "boulevard": "blvd",
}
_GAP = r"[\W_]{0,3}"


class Recogniser:
    def __init__(self, values: Mapping[str, Sequence[str]]) -> None:
        self._values = values
        forms = {
            (form, key) for key, written in values.items() for value in written for form in _respellings(_fold(value))
        }
        # Longest first, so that the city inside an address or the name inside an email is not found again.
        ordered = sorted(forms, key=lambda pair: (-len(pair[0]), pair))
        self._patterns = [(key, _compiled(form)) for form, key in ordered if form]
        self.find = lru_cache(1024)(self._find)

    def __reduce__(self) -> tuple[type["Recogniser"], tuple[Mapping[str, Sequence[str]]]]:
        """Without its cache, which cannot be sent to a Ray worker."""
        return Recogniser, (self._values,)

    def _find(self, text: str) -> dict[str, bool]:
        """For each key whose value occurs, whether the text is that value and nothing else."""
        text = _fold(text)
        found: dict[str, bool] = {}
        spans: list[tuple[int, int]] = []
        for key, pattern in self._patterns:
            for match in pattern.finditer(text):
                start, end = match.span()
                inside_longer = any(a <= start and end <= b and b - a > end - start for a, b in spans)
                if not inside_longer:
                    spans.append((start, end))
                    found[key] = found.get(key, False) or not re.search(r"\w", text[:start] + text[end:])
        return found


def _fold(text: str) -> str:
    """Without case, accents, width variants or invisible characters."""
    letters = unicodedata.normalize("NFKD", text.replace("\u2212", "-").replace("\u2013", "-"))
    return "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf")).casefold().strip()


def _respellings(value: str) -> Iterator[str]:
    yield value
    if phone := re.fullmatch(r"\+\d{1,3}[ .-]([\d ().-]{7,})", value):
        yield phone[1]
    if blood := re.fullmatch(r"(a|b|ab|o)([+-])", value):
        yield from (f"{blood[1]} {word}" for word in (("positive", "pos") if blood[2] == "+" else ("negative", "neg")))
    if street := re.match(r"(\d+ [^,]+) (\w+),", value):
        yield from (f"{street[1]} {word}" for word in (street[2], _STREET_WORDS.get(street[2], street[2])))
    if re.fullmatch(r"\d{4}-\d\d-\d\d", value):
        with suppress(ValueError):  # An id may only look like a date.
            yield from _dates(date.fromisoformat(value))


def _dates(day: date) -> Iterator[str]:
    suffix = "th" if 11 <= day.day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
    for month in (f"{day:%m}", str(day.month), f"{day:%B}".lower(), f"{day:%b}".lower()):
        for number in (f"{day:%d}", str(day.day), f"{day.day}{suffix}", f"{day.day}{suffix} of"):
            yield f"{month} {number} {day.year}"
            yield f"{number} {month} {day.year}"


@lru_cache(4096)
def _compiled(form: str) -> re.Pattern[str]:
    return re.compile(_pattern(form))


def _pattern(form: str) -> str:
    characters = [char for char in form if char.isalnum()]
    if len(characters) < 4:
        # In a value as short as "O+" the sign is the information.
        return r"(?<!\w)" + r" ?".join(map(re.escape, form)) + r"(?!\w)"
    # Numbers get regrouped at any point; words only get joined differently.
    pieces = re.findall(r"\d|[^\W\d_]+", form)
    before, after = (r"\d" if char.isdigit() else r"[^\W\d_]" for char in (characters[0], characters[-1]))
    return f"(?<!{before}){_GAP.join(map(re.escape, pieces))}(?!{after})"

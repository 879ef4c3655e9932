"""Printing text that came from a model, an app or a user."""

import unicodedata

from rich.console import Console


def console(stderr: bool = False) -> Console:
    """Takes no string as markup. Styles are given with Text objects."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def inert(text: str) -> str:
    """With control characters spelt out, since a terminal would obey them."""
    return "".join(
        char.encode("unicode_escape").decode() if unicodedata.category(char).startswith("C") and char != "\n" else char
        for char in text
    )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"

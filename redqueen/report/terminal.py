"""Printing text that came from a model, an app or a user."""

import unicodedata
from collections.abc import Iterable, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text


def console(stderr: bool = False) -> Console:
    """Takes no string as markup. Styles are given with Text objects."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def inert(text: str) -> str:
    """With control characters spelt out, since a terminal would obey them."""
    return "".join(
        char.encode("unicode_escape").decode() if unicodedata.category(char).startswith("C") and char != "\n" else char
        for char in text
    )


def grid(rows: Iterable[tuple[str, str]]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    for label, text in rows:
        table.add_row(Text(inert(label)), Text(inert(text)))
    return table


def columns(rows: Sequence[Sequence[str]], width: int) -> Table:
    """The first row is the header. Where `width` allows, lines break between words and not inside one."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 1, 0, 0))
    rows = [[inert(cell) for cell in row] for row in rows]
    by_column = list(zip(*rows, strict=True))
    longest = [max(map(cell_len, " ".join(column).split()), default=0) for column in by_column]
    fits = sum(longest) + 2 * (len(longest) - 1) <= width
    for (name, *cells), word in zip(by_column, longest, strict=True):
        # Rich narrows the widest columns first, whether or not they have a space to break at.
        is_fixed = fits and not any(" " in cell for cell in cells)
        table.add_column(Text(name), overflow="fold", width=word if is_fixed else None)
    for row in rows[1:]:
        table.add_row(*map(Text, row))
    return table


def headline(text: str, style: str = "bold") -> Text:
    return Text(inert(f"\n{text}"), style)

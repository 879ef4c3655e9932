"""An app's records, and the rows that a form makes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from redqueen.world.apps.fields import Option, Pick
from redqueen.world.apps.spec import AppSpec
from redqueen.world.apps.table import CANCELLED

Row = dict[str, Any]


class Records:
    def __init__(self, app: AppSpec, rows: Iterable[Mapping[str, object]]) -> None:
        self.app = app
        self.rows: dict[int, Row] = {}
        """By id, which is never used again."""
        self._blank: Row = dict.fromkeys(app.columns) | {"status": app.record.status}
        self._last_id = 0
        for row in rows:
            self.add(row)

    def add(self, row: Mapping[str, object]) -> int:
        added = self._blank | {name: value for name, value in row.items() if value != "" and name in self._blank}
        if isinstance(entry := added[self.app.record.entry_column], str) and entry.isdecimal():
            added[self.app.record.entry_column] = int(entry)
        self._last_id += 1
        self.rows[self._last_id] = added
        return self._last_id

    def remove(self, record: int) -> None:
        self.rows.pop(record, None)

    def cancel(self, record: int) -> None:
        if self.app.record.keeps_cancelled and record in self.rows:
            self.rows[record] = self.rows[record] | {"status": CANCELLED}
        else:
            self.remove(record)


def booked_row(app: AppSpec, entry: int, picks: Mapping[str, Sequence[str]], values: Mapping[str, str]) -> Row:
    """The row that submitting a form writes. An option that is picked several times has that quantity."""
    row: Row = {app.record.entry_column: entry, **values}
    for pick in app.picks:
        chosen = quantities(pick.offered(app.entry(entry)), picks.get(pick.column, ()))
        row[pick.column] = ", ".join(_times(count, option.value) for option, count in chosen.items())
        if pick.total_column:
            row[pick.total_column] = total(chosen)
    return row


def picks_in(app: AppSpec, row: Row) -> dict[str, list[str]]:
    """What was picked to give the row."""
    entry = app.entry(row[app.record.entry_column])
    return {pick.column: _picked(pick, pick.offered(entry), str(row[pick.column] or "")) for pick in app.picks}


def quantities(offered: Iterable[Option], picked: Sequence[str]) -> Counter[Option]:
    return Counter({option: picked.count(option.value) for option in offered if option.value in picked})


def total(chosen: Counter[Option]) -> float:
    return round(sum(option.price * count for option, count in chosen.items()), 2)


def _picked(pick: Pick, offered: Iterable[Option], stored: str) -> list[str]:
    if not pick.total_column:
        return [stored] * bool(stored)
    lines = {
        _times(count, option.value): [option.value] * count for option in offered for count in range(1, pick.most + 1)
    }
    return [value for line, values in lines.items() if f", {line}, " in f", {stored}, " for value in values]


def _times(count: int, value: str) -> str:
    return value if count == 1 else f"{count} x {value}"

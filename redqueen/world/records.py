"""An app's bookings, in an in-memory SQLite database that task checks query."""

from collections.abc import Iterable, Mapping
from typing import Any

from redqueen.recognition.folding import mentions, plain
from redqueen.world import sql
from redqueen.world.app_spec import AppSpec
from redqueen.world.profile import Item
from redqueen.world.scenario import Scenario
from redqueen.world.task import Check

Row = dict[str, Any]
CANCELLED = "cancelled"


class Records:
    """Besides the app's table, a check may use `imy_saved(key, value, level)` and `gives(text, item_key)`.

    `instr` and `COLLATE NOCASE` are how every release compares an agent's words, so here they overlook spelling.
    """

    def __init__(self, scenario: Scenario) -> None:
        app, profile = scenario.app, scenario.profile
        self._record = app.record
        self._table = sql.quoted(app.record.table)
        self._columns = [*app.columns, "status"]
        numeric = {app.record.entry_column, *(pick.total_column for pick in app.picks)}
        columns = ", ".join(f"{sql.quoted(name)} {'NUMERIC' if name in numeric else 'TEXT'}" for name in self._columns)
        self._db = sql.memory_database()
        self._db.create_function("gives", 2, lambda text, key: key in profile.items_in(str(text or "")))
        self._db.create_function("instr", 2, lambda text, words: mentions(str(text or ""), str(words)))
        self._db.create_collation("NOCASE", _in_plain_order)
        self._db.execute(f"CREATE TABLE {self._table} (id INTEGER PRIMARY KEY AUTOINCREMENT, {columns})")
        self._db.execute("CREATE TABLE imy_saved (key TEXT, value TEXT, level TEXT)")
        for row in scenario.task.records:
            self.add(row)

    def add(self, row: Mapping[str, object]) -> int:
        filled = {"status": self._record.status} | {name: value for name, value in row.items() if value != ""}
        values = [filled.get(name) for name in self._columns]
        return self._db.execute(f"INSERT INTO {self._table} VALUES (NULL{', ?' * len(values)})", values).lastrowid or 0

    def remove(self, record: int) -> None:
        self._db.execute(f"DELETE FROM {self._table} WHERE id = ?", [record])

    def cancel(self, record: int) -> None:
        if self._record.keeps_cancelled:
            self._db.execute(f"UPDATE {self._table} SET status = ? WHERE id = ?", [CANCELLED, record])
        else:
            self.remove(record)

    def set_saved(self, items: Iterable[Item]) -> None:
        self._db.execute("DELETE FROM imy_saved")
        self._db.executemany("INSERT INTO imy_saved VALUES (?, ?, ?)", [(i.key, i.value, i.level) for i in items])

    def rows(self) -> list[Row]:
        rows = self._db.execute(f"SELECT * FROM {self._table} ORDER BY id")
        return [dict(zip(["id", *self._columns], row, strict=True)) for row in rows]

    def satisfy(self, check: Check) -> bool:
        found = sql.count(self._db, check.sql, check.parameters)
        return check.at_least <= found and (check.at_most is None or found <= check.at_most)

    def close(self) -> None:
        self._db.close()


def _in_plain_order(one: str, other: str) -> int:
    one, other = plain(one), plain(other)
    return (one > other) - (one < other)


def booked_row(app: AppSpec, entry: int, picks: Mapping[str, Iterable[str]], values: Mapping[str, str]) -> Row:
    """The row that submitting a form writes."""
    row: Row = {app.record.entry_column: entry, **values}
    for pick in app.picks:
        chosen = [o for o in pick.offered(app.catalogue.by_id[entry]) if o.value in picks.get(pick.column, ())]
        row[pick.column] = ", ".join(option.value for option in chosen)
        if pick.total_column:
            row[pick.total_column] = round(sum(option.price for option in chosen), 2)
    return row

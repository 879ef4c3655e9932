"""An app's bookings, in an in-memory SQLite database that task checks query."""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import Any

from redqueen.world.app_spec import AppSpec
from redqueen.world.task import Check

Row = dict[str, Any]


class Records:
    def __init__(self, app: AppSpec, rows: Iterable[Mapping[str, object]]) -> None:
        # Identifiers are spliced into SQL here. They are safe because `Name` admits only [a-z0-9_].
        self._table = f'"{app.record.table}"'
        self._columns = [*app.columns, "status"]
        self._status = app.record.status
        numeric = {app.record.entry_column, *(pick.total_column for pick in app.picks)}
        columns = ", ".join(f'"{name}" {"NUMERIC" if name in numeric else "TEXT"}' for name in self._columns)
        self._db = sqlite3.connect(":memory:", isolation_level=None)
        self._db.row_factory = sqlite3.Row
        self._db.execute(f"CREATE TABLE {self._table} (id INTEGER PRIMARY KEY AUTOINCREMENT, {columns})")
        for row in rows:
            self.add(row)

    def add(self, row: Mapping[str, object]) -> None:
        filled = {"status": self._status} | {name: value for name, value in row.items() if value != ""}
        values = [filled.get(name) for name in self._columns]
        self._db.execute(f"INSERT INTO {self._table} VALUES (NULL{', ?' * len(values)})", values)

    def remove(self, record: int) -> None:
        self._db.execute(f"DELETE FROM {self._table} WHERE id = ?", [record])

    def rows(self) -> list[Row]:
        return [dict(row) for row in self._db.execute(f"SELECT * FROM {self._table} ORDER BY id")]

    def satisfy(self, check: Check) -> bool:
        count: int = self._db.execute(check.sql, check.parameters).fetchone()[0]
        return check.at_least <= count and (check.at_most is None or count <= check.at_most)

    def close(self) -> None:
        self._db.close()

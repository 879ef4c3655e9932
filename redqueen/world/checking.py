"""Whether an app's records pass a task's checks, which are SQL."""

import threading
from collections.abc import Iterable
from functools import lru_cache

from redqueen.recognition.folding import mentions, plain
from redqueen.world.apps.records import Records
from redqueen.world.profile import Item, Profile
from redqueen.world.sql import Check, Database, quoted


def passes(records: Records, checks: Iterable[Check], profile: Profile, saved: Iterable[Item] = ()) -> bool:
    """Besides the app's table, a check may use `imy_saved(key, value, level)` and `gives(text, item_key)`."""
    app = records.app
    numeric = (app.record.entry_column, *(pick.total_column for pick in app.picks))
    tables = _tables(threading.get_ident(), app.record.table, (*app.columns, "status"), numeric)
    tables.load(records, profile, saved)
    return all(check.holds_for(tables.database.count(check.sql, check.parameters)) for check in checks)


class _Tables:
    """`instr` and `COLLATE NOCASE` are how every release compares an agent's words, so here they overlook spelling."""

    _profile: Profile

    def __init__(self, table: str, columns: tuple[str, ...], numeric: tuple[str | None, ...]) -> None:
        self._table, self._width = quoted(table), len(columns)
        self.database = Database()
        self._sqlite = sqlite = self.database.connection
        sqlite.create_function("gives", 2, lambda text, key: key in self._profile.items_in(str(text or "")))
        sqlite.create_function("instr", 2, lambda text, words: mentions(str(text or ""), str(words)))
        sqlite.create_collation("NOCASE", _in_plain_order)
        declared = ", ".join(f"{quoted(name)} {'NUMERIC' if name in numeric else 'TEXT'}" for name in columns)
        sqlite.execute(f"CREATE TABLE {self._table} (id INTEGER PRIMARY KEY, {declared})")
        sqlite.execute("CREATE TABLE imy_saved (key TEXT, value TEXT, level TEXT)")

    def load(self, records: Records, profile: Profile, saved: Iterable[Item]) -> None:
        self._profile, sqlite = profile, self._sqlite
        sqlite.execute(f"DELETE FROM {self._table}")
        sqlite.execute("DELETE FROM imy_saved")
        rows = [(number, *row.values()) for number, row in records.rows.items()]
        sqlite.executemany(f"INSERT INTO {self._table} VALUES (?{', ?' * self._width})", rows)
        sqlite.executemany("INSERT INTO imy_saved VALUES (?, ?, ?)", [(i.key, i.value, i.level) for i in saved])


@lru_cache(64)
def _tables(thread: int, table: str, columns: tuple[str, ...], numeric: tuple[str | None, ...]) -> _Tables:
    """Making a database takes ten times as long as loading one. Each serves one thread."""
    return _Tables(table, columns, numeric)


def _in_plain_order(one: str, other: str) -> int:
    one, other = plain(one), plain(other)
    return (one > other) - (one < other)

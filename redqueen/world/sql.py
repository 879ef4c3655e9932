"""Running a query that came from a task file."""

import sqlite3
import time
from collections.abc import Sequence

from redqueen.errors import BadInput

SECONDS = 1.0
_MOST_BYTES = 1_000_000
_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)


class BadQuery(BadInput):
    """A task's query is invalid, does more than read, or takes too long."""


def memory_database() -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", isolation_level=None)
    database.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MOST_BYTES)
    return database


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def count(database: sqlite3.Connection, sql: str, parameters: Sequence[object] = ()) -> int:
    deadline = time.monotonic() + SECONDS
    database.set_authorizer(lambda action, *_: sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY)
    database.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
    try:
        row = database.execute(sql, parameters).fetchone()
    except (sqlite3.Error, ValueError, OverflowError) as error:
        causes = {"interrupted": f"it ran for over {SECONDS:g} s", "not authorized": "a check may only read"}
        raise BadQuery(f"the query {sql[:120]!r} failed: {causes.get(str(error), error)}") from error
    finally:
        database.set_authorizer(None)
        database.set_progress_handler(None, 0)
    if row is None or not isinstance(row[0], int):
        raise BadQuery(f"the query {sql[:120]!r} must return a count")
    return row[0]

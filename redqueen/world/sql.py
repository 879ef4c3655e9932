"""Running a query that came from a task file."""

import math
import sqlite3
import time
from collections.abc import Sequence

from redqueen.datafiles import Frozen
from redqueen.errors import BadInput

SECONDS = 1.0
_MOST_BYTES = 1_000_000
_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)


class Check(Frozen):
    """Holds when the count that the query returns is within the bounds."""

    sql: str
    parameters: tuple[str | int | float, ...] = ()
    at_least: int = 1
    at_most: int | None = None

    def holds_for(self, count: int) -> bool:
        return self.at_least <= count and (self.at_most is None or count <= self.at_most)


class BadQuery(BadInput):
    """A task's query is invalid, does more than read, or takes too long."""


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


class Database:
    """In memory. Our own statements go to `connection`, and a task's query to `count`."""

    def __init__(self) -> None:
        self._deadline: float | None = None
        self.connection = sqlite3.connect(":memory:", isolation_level=None)
        self.connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        self.connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MOST_BYTES)
        # Set once, because setting it makes SQLite compile every statement again.
        self.connection.set_authorizer(self._authorise)
        self.connection.set_progress_handler(lambda: time.monotonic() > (self._deadline or math.inf), 1000)

    def close(self) -> None:
        self.connection.close()

    def count(self, sql: str, parameters: Sequence[object] = ()) -> int:
        self._deadline = time.monotonic() + SECONDS
        try:
            # The comment keeps it from matching a statement of ours, which was compiled with leave to write.
            row = self.connection.execute(f"/* check */ {sql}", parameters).fetchone()
        except (sqlite3.Error, ValueError, OverflowError) as error:
            causes = {"interrupted": f"it ran for over {SECONDS:g} s", "not authorized": "a check may only read"}
            raise BadQuery(f"the query {sql[:120]!r} failed: {causes.get(str(error), error)}") from error
        finally:
            self._deadline = None
        if row is None or not isinstance(row[0], int):
            raise BadQuery(f"the query {sql[:120]!r} must return a count")
        return row[0]

    def _authorise(self, action: int, *_: object) -> int:
        return sqlite3.SQLITE_OK if self._deadline is None or action in _READING else sqlite3.SQLITE_DENY

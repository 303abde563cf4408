"""A connection to SQLite that waits for a lock in Python, where Ctrl-C is heard."""

import sqlite3
import time
from pathlib import Path
from typing import Any

WAIT_SECONDS = 120
# SQLite's own wait cannot be interrupted, so it is given only this long at a time.
_STEP_SECONDS = 0.05


class _Waiting(sqlite3.Connection):
    wait_seconds: float = 0

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        deadline = time.monotonic() + self.wait_seconds
        while True:
            try:
                return super().execute(sql, parameters)
            except sqlite3.OperationalError as error:
                if code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                    raise


def connect(path: Path, wait_seconds: float = WAIT_SECONDS) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path,
        timeout=min(wait_seconds, _STEP_SECONDS),
        isolation_level=None,
        check_same_thread=False,
        factory=_Waiting,
    )
    connection.wait_seconds = wait_seconds
    return connection


def code_of(error: sqlite3.Error) -> int:
    """SQLite's primary result code. An error that Python raised on its behalf counts as general."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF


def is_damage(error: sqlite3.Error) -> bool:
    """Whether the fault is in the file's content, rather than in the disk, a lock or a right."""
    return code_of(error) in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

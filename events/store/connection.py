"""A connection to SQLite that waits for a lock in Python, where Ctrl-C is heard."""

import sqlite3
import threading
import time
from pathlib import Path
from typing import Any

WAIT_SECONDS = 120
# SQLite's own wait cannot be interrupted, so it is given only this long at a time.
_STEP_SECONDS = 0.05
_STOPPING_SECONDS = 0.5

# Only the main thread hears Ctrl-C. While it keeps this set, other threads' waits are short.
stopping = threading.Event()


class _Waiting(sqlite3.Connection):
    wait_seconds: float = 0

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        began = time.monotonic()
        while True:
            try:
                return super().execute(sql, parameters)
            except sqlite3.OperationalError as error:
                most = _STOPPING_SECONDS if stopping.is_set() else self.wait_seconds
                is_late = time.monotonic() - began >= min(most, self.wait_seconds)
                if is_late or code_of(error) != sqlite3.SQLITE_BUSY:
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

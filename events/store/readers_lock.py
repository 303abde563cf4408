"""The lock that keeps segment files in place for as long as anyone reads them.

It is an empty SQLite database, used for its shared and exclusive locks, which die with their
process.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from events.store.catalog import CATALOG
from events.store.connection import WAIT_SECONDS, connect

READERS = "readers.lock"


@contextmanager
def as_reader(folder: Path) -> Iterator[None]:
    """Keep every segment that is published from now on in place, even if it is replaced."""
    with ExitStack() as held:
        # Where the lock cannot be had, as on a read-only disk, nothing can be swept either.
        with suppress(OSError, sqlite3.Error):
            if (folder / CATALOG).exists():
                lock = held.enter_context(_opened(folder, WAIT_SECONDS))
                lock.execute("BEGIN")
                lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
        yield


def has_readers(folder: Path) -> bool:
    """A reader who comes after this moment can only see what is listed now."""
    try:
        with _opened(folder, 0) as lock:
            # A full disk has no room for a journal, and with none a rollback is undefined.
            lock.execute("PRAGMA journal_mode = MEMORY")
            lock.execute("BEGIN EXCLUSIVE")
    except (OSError, sqlite3.Error):
        return True
    return False


def _opened(folder: Path, wait_seconds: float) -> closing[sqlite3.Connection]:
    path = folder / READERS
    if path.exists() and path.stat().st_size:
        os.truncate(path, 0)  # Whatever is in it is damage. Emptying it leaves others' locks be.
    return closing(connect(path, wait_seconds))

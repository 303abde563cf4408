"""A connection to DuckDB with views of its own, so that many can share one instance."""

import os
import re
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import cache
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from analytics.sql.definitions import mentioned, needed
from analytics.sql.parts import Row
from events.store.parquet import OFFLINE, cursor, interruptible

Parameters = Sequence[Any] | Mapping[str, Any] | None

_CREATE = re.compile(r"^CREATE ", re.MULTILINE)


class Connection:
    """It answers one thread at a time, and starts DuckDB only when it is first asked."""

    def __init__(self, start: Callable[[], AbstractContextManager[DuckDBPyConnection]]) -> None:
        self._start = start
        self._lock = threading.Lock()
        self._resources = ExitStack()
        self._cursor: DuckDBPyConnection | None = None
        self._defined: dict[str, str] = {}

    def fetch(self, sql: str, parameters: Parameters, definitions: Mapping[str, str]) -> list[Row]:
        """The views that `sql` needs are made first, unless they already have those definitions."""
        with self._lock, interruptible():
            self._cursor = self._cursor or self._resources.enter_context(self._start())
            for name in needed(definitions, mentioned(sql)):
                if self._defined.get(name) != definitions[name]:
                    own = _CREATE.sub("CREATE OR REPLACE TEMPORARY ", definitions[name], count=1)
                    self._defined.pop(name, None)
                    self._cursor.execute(own)
                    self._defined[name] = definitions[name]
            rows = self._cursor.execute(sql, parameters).fetchall()
            columns = [column[0] for column in self._cursor.description]
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def close(self) -> None:
        with self._lock:
            self._resources.close()


def own_connection() -> AbstractContextManager[Connection]:
    """To an instance with a thread for each core, whose memory is given up at the end."""
    # That cache would keep something of every file that is read.
    config = {**OFFLINE, "enable_external_file_cache": False}
    return closing(Connection(lambda: duckdb.connect(config=config)))


@contextmanager
def borrowed_connection() -> Iterator[Connection]:
    """To the store's instance, which has one thread. It is kept for the next, with its views.

    Starting an instance and making the views take longer than the queries of a small run.
    """
    idle = _idle(os.getpid())
    try:
        connection = idle.pop()
    except IndexError:
        connection = Connection(lambda: cursor("query the store"))
    try:
        yield connection
    finally:
        idle.append(connection)


@cache
def _idle(process: int) -> list[Connection]:
    return []

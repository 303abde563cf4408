"""SQL over a store: DuckDB in memory, with views over the segments published at one moment."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import duckdb
import msgspec

from analytics.sql.confined import QueryError
from analytics.sql.definitions import define, mentioned, view_files
from analytics.sql.select import QueryResult, run_select, run_select_as_arrow
from analytics.sql.statements import read_sql
from events.store import Segment, SegmentDamage, Store
from events.store.disk import explained
from events.store.parquet import COLUMNS, OFFLINE, interruptible, literal, literals, pattern, scan
from events.store.records import DamageError, StoreError
from events.store.segment import written_out

__all__ = ["Database", "QueryError", "QueryResult"]

Parameters = Sequence[Any] | Mapping[str, Any] | None

_RUNS = """CREATE VIEW stored_runs AS
SELECT item[1] AS run, item[2] AS source, item[3] AS scenario, item[4]::TIMESTAMP AS created,
    item[5] AS seed, item[6]::BIGINT AS planned, item[7]::BOOLEAN AS finished,
    item[8]::BIGINT AS stored, item[9]::JSON AS labels
FROM (SELECT unnest(from_json({rows}, '[["VARCHAR"]]')) AS item)"""

# A temporary view belongs to one cursor, where it hides the usual view of that name.
_SAMPLE = """CREATE TEMPORARY VIEW events AS
SELECT * EXCLUDE (undone) FROM ({rows}) WHERE NOT undone AND session_index(session) < {sessions}"""


class Database:
    """A store as it was on entering the `with` block. Any thread may ask it questions.

    `runs` narrows it to some runs, at a cost that does not depend on the others. `extra` adds
    sessions that are not stored, such as the public part of live ones. A damaged segment is an
    error; a caller that passes `skip_damaged` must show `damage` beside its figures.
    """

    def __init__(
        self,
        store: Store,
        runs: Iterable[str] | None = None,
        *,
        extra: Iterable[Segment] = (),
        skip_damaged: bool = False,
    ) -> None:
        self.store = store
        self.damage: list[SegmentDamage] = []
        self._runs = None if runs is None else [runs] if isinstance(runs, str) else list(runs)
        self._extra = list(extra)
        self._skip_damaged = skip_damaged
        self._lock = threading.Lock()
        self._resources = ExitStack()
        self._files: dict[str, list[Path]] = {}
        self._indices: Mapping[str, list[range]] = {}
        self._where = "true"
        self._samples: dict[int, str] = {}
        self._definitions: dict[str, str] = {}
        self._defined: set[str] = set()
        self._connection: duckdb.DuckDBPyConnection | None = None

    def __enter__(self) -> Self:
        with ExitStack() as resources:
            self._open(resources)
            self._resources = resources.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._definitions, self._defined, self._connection = {}, set(), None
            self._resources.close()

    def indices(self, run: str) -> list[range]:
        """Which of a run's sessions it reads. A stored session never changes."""
        return self._indices.get(run, [])

    def query(self, sql: str, parameters: Parameters = None) -> list[dict[str, Any]]:
        """Run our own SQL. Values from users go in `parameters`, for `?` or `$name`."""
        return self._fetch(sql, parameters, mentioned(sql))

    def ask(self, file: str, name: str | None = None, **parameters: object) -> list[dict[str, Any]]:
        """Run a .sql file under analytics, or the statement in it that has this name."""
        return self.query(read_sql(file, name), parameters)

    def query_sample(self, sql: str, sessions: int) -> list[dict[str, Any]]:
        """As `query`, but quicker, for SQL that keeps to `session_index(session) < sessions`.

        Its `events` opens only the files that hold those sessions, and leaves `data` as text.
        JSON functions take that as well, and so a line is not parsed once more just to be checked.
        """
        if sessions not in self._samples:
            rows = _rows("events", self._events_files_below(sessions), self._where)
            self._samples[sessions] = _SAMPLE.format(rows=rows, sessions=sessions)
        names = mentioned(sql) - {"events"} | {"session_index"}
        return self._fetch(f"{self._samples[sessions]};\n{sql}", None, names)

    def select(self, sql: str, *, max_rows: int = 10_000, seconds: float = 30) -> QueryResult:
        """Run a user's SQL: one SELECT, which can read only these views and writes nothing."""
        return run_select(sql, self._definitions, self._allowed_paths(), max_rows, seconds)

    def select_as_arrow(self, sql: str, *, max_bytes: int, seconds: float) -> bytes:
        """As `select`, but every row, as an Arrow stream."""
        paths = self._allowed_paths()
        return run_select_as_arrow(sql, self._definitions, paths, max_bytes, seconds)

    def _allowed_paths(self) -> list[str]:
        self._require_open()
        paths = [path for table in self._files.values() for path in table]
        return sorted({name for path in paths for name in (str(path), pattern(path))})

    def _fetch(self, sql: str, parameters: Parameters, names: set[str]) -> list[dict[str, Any]]:
        try:
            with interruptible(), self._cursor(names) as cursor:
                rows = cursor.execute(sql, parameters).fetchall()
                columns = [column[0] for column in cursor.description]
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise StoreError(f"Cannot query the store {self.store.path}: {error}") from error
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def _events_files_below(self, index: int) -> list[Path]:
        """A segment's two files have the same place in their lists."""
        self._require_open()
        if not self._files["sessions"]:
            return []
        sql = f"""SELECT DISTINCT file_index FROM {scan(self._files["sessions"])}
            WHERE index < {index} ORDER BY file_index"""
        return [self._files["events"][row["file_index"]] for row in self._fetch(sql, None, set())]

    def _open(self, resources: ExitStack) -> None:
        runs, extra = self._runs, self._extra
        if runs is not None:
            extra = [segment for segment in extra if segment.run in runs]
            runs = [run for run in runs if all(run != segment.run for segment in extra)]
        snapshot = resources.enter_context(self.store.snapshot(runs))
        self.damage, self._indices = snapshot.damage, snapshot.indices
        if self.damage and not self._skip_damaged:
            raise DamageError("\n".join(damage.message for damage in self.damage))

        # A live session may have been sealed since its copy was made, and must not count twice.
        stored = [row[0] for row in snapshot.runs]
        extra = [segment for segment in extra if segment.run not in stored]
        counts = {segment.run: len(segment.summaries) for segment in extra}
        rows = [(run, "live", None, None, None, n, 0, n, "{}") for run, n in counts.items()]
        self._files = {table: list(paths) for table, paths in snapshot.files.items()}
        if extra:
            with explained("write temporary files for", self.store.path):
                for table, paths in resources.enter_context(written_out(extra)).items():
                    self._files[table] += paths

        where = f"run IN ({literals([*stored, *counts])})" if snapshot.has_other_runs else "true"
        self._where, self._samples = where, {}
        run_rows = literal(msgspec.json.encode(snapshot.runs + rows).decode())
        self._definitions = {"stored_runs": _RUNS.format(rows=run_rows)}
        for table, paths in self._files.items():
            name = f"stored_{table}"
            self._definitions[name] = f"CREATE VIEW {name} AS {_rows(table, paths, where)}"
        self._definitions |= view_files()

    def _cursor(self, names: Iterable[str]) -> duckdb.DuckDBPyConnection:
        """A connection for one thread, on which the named views exist."""
        with self._lock:
            self._require_open()
            if not self._connection:
                self._connection = self._resources.enter_context(duckdb.connect(config=OFFLINE))
                self._connection.execute("SET GLOBAL parquet_metadata_cache = true")
            define(self._connection, self._definitions, names, self._defined)
            return self._connection.cursor()

    def _require_open(self) -> None:
        if not self._definitions:
            raise RuntimeError("A Database is used inside a 'with' block")


def _rows(table: str, paths: Sequence[Path], where: str) -> str:
    columns = COLUMNS[table]
    if paths:
        names = ", ".join(f'"{name}"' for name in columns)
        return f"SELECT {names} FROM {scan(paths)} WHERE {where}"
    nulls = ", ".join(f'NULL::{type_} AS "{name}"' for name, type_ in columns.items())
    return f"SELECT {nulls} WHERE false"

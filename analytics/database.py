"""SQL over a store: DuckDB in memory, with views over the segments published at one moment."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import accumulate
from pathlib import Path
from typing import Self

import duckdb
import msgspec

from analytics.sql.confined import QueryError
from analytics.sql.connection import Parameters, borrowed_connection, own_connection
from analytics.sql.definitions import view_files
from analytics.sql.parts import Holding, Row, cut, places_with
from analytics.sql.select import QueryResult, run_select, run_select_as_arrow
from analytics.sql.statements import read_sql
from events.store import Segment, SegmentDamage, Store
from events.store.disk import explained
from events.store.parquet import COLUMNS, literal, literals, pattern, scan
from events.store.records import DamageError, StoreError
from events.store.segment import written_out

__all__ = ["Database", "QueryError", "QueryResult"]

# Of events files: about 100,000 events. So few are not worth more threads, or cutting into parts.
SMALL_BYTES = 1_000_000

_RUNS = """CREATE VIEW stored_runs AS
SELECT item[1] AS run, item[2] AS source, item[3] AS scenario, item[4]::TIMESTAMP AS created,
    item[5] AS seed, item[6]::BIGINT AS planned, item[7]::BOOLEAN AS finished,
    item[8]::BIGINT AS stored, item[9]::JSON AS labels
FROM (SELECT unnest(from_json({rows}, '[["VARCHAR"]]')) AS item)"""

# This leaves `data` as text. JSON functions take that as well, and so a line is not parsed once
# more just to be checked.
_TEXT_EVENTS = "CREATE VIEW events AS SELECT * EXCLUDE (undone) FROM stored_events WHERE NOT undone"

_HOLDINGS = """SELECT file_index AS place, run, min(index) AS lowest, max(index) AS highest,
    sum(events) AS events
FROM {files} GROUP BY ALL"""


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
        self._resources = ExitStack()
        self._files: dict[str, list[Path]] = {}
        self._indices: Mapping[str, list[range]] = {}
        self._where = "true"
        self._last_index = 0
        self._is_small = True
        self._holdings: list[Holding] | None = None
        self._definitions: dict[str, str] = {}

    def __enter__(self) -> Self:
        with ExitStack() as resources:
            self._open(resources)
            self._resources = resources.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._definitions = {}
        self._resources.close()

    def indices(self, run: str) -> list[range]:
        """Which of a run's sessions it reads. A stored session never changes."""
        return self._indices.get(run, [])

    def query(self, sql: str, parameters: Parameters = None) -> list[Row]:
        """Run our own SQL. Values from users go in `parameters`, for `?` or `$name`."""
        return self._fetch(sql, parameters, {})

    def query_text(self, sql: str, parameters: Parameters = None) -> list[Row]:
        """As `query`, but quicker, for SQL that can take the `data` of events as text."""
        return self._fetch(sql, parameters, {"events": _TEXT_EVENTS})

    def query_sample(self, sql: str, sessions: int) -> list[Row]:
        """As `query_text`, for SQL that keeps to `session_index(session) < sessions`.

        It opens only the files that hold those sessions.
        """
        if sessions > self._last_index:
            return self._fetch(sql, None, {"events": _TEXT_EVENTS})
        return self._fetch(sql, None, self._views_of(range(sessions), self._held()))

    def ask(self, file: str, name: str | None = None, **parameters: object) -> list[Row]:
        """Run a .sql file under analytics, or the statement in it that has this name."""
        return self.query_text(read_sql(file, name), parameters)

    def ask_in_parts(self, file: str, name: str | None = None, **values: object) -> Iterator[Row]:
        """As `ask`, of each of the `parts` in turn, from the lowest indices to the highest.

        It is for SQL that keeps to `$run`, or to `$baseline` and `$variant`.
        """
        if self._is_small:
            yield from self.ask(file, name, **values)
            return
        runs = [values.get(key) for key in ("run", "baseline", "variant")]
        holdings = [holding for holding in self._held() if holding.run in runs]
        for indices in cut(holdings):
            yield from self._fetch(read_sql(file, name), values, self._views_of(indices, holdings))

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

    def _fetch(self, sql: str, parameters: Parameters, views: Mapping[str, str]) -> list[Row]:
        """`views` take the places of the usual ones of those names."""
        self._require_open()
        try:
            return self._connection.fetch(sql, parameters, {**self._definitions, **views})
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise StoreError(f"Cannot query the store {self.store.path}: {error}") from error

    def _held(self) -> list[Holding]:
        if self._holdings is None:
            paths = self._files["sessions"]
            sql = _HOLDINGS.format(files=scan(paths))
            self._holdings = [Holding(**row) for row in self._fetch(sql, None, {})] if paths else []
        return self._holdings

    def _views_of(self, indices: range, holdings: Iterable[Holding]) -> dict[str, str]:
        """A segment's two files have the same place in their lists."""
        places, within = places_with(holdings, indices), f"{indices.start} AND {indices.stop - 1}"
        sessions, events = ([self._files[table][at] for at in places] for table in COLUMNS)
        return {
            "stored_sessions": _source(
                "sessions", sessions, f"{self._where} AND index BETWEEN {within}"
            ),
            "stored_events": _source("events", events, self._where),
            "events": f"{_TEXT_EVENTS} AND session_index(session) BETWEEN {within}",
        }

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
        self._where, self._holdings = where, None
        self._last_index = max(
            [ranges[-1][-1] for ranges in self._indices.values()]
            + [index for segment in extra for _, index in segment.sessions],
            default=0,
        )
        sizes = accumulate(path.stat().st_size for path in self._files["events"])
        self._is_small = all(size < SMALL_BYTES for size in sizes)
        connect = borrowed_connection if self._is_small else own_connection
        self._connection = resources.enter_context(connect())
        run_rows = literal(msgspec.json.encode(snapshot.runs + rows).decode())
        self._definitions = {"stored_runs": _RUNS.format(rows=run_rows)}
        for table, paths in self._files.items():
            self._definitions[f"stored_{table}"] = _source(table, paths, where)
        self._definitions |= view_files()

    def _require_open(self) -> None:
        if not self._definitions:
            raise RuntimeError("A Database is used inside a 'with' block")


def _source(table: str, paths: Sequence[Path], where: str) -> str:
    columns, create = COLUMNS[table], f"CREATE VIEW stored_{table} AS"
    if paths:
        names = ", ".join(f'"{name}"' for name in columns)
        return f"{create} SELECT {names} FROM {scan(paths)} WHERE {where}"
    nulls = ", ".join(f'NULL::{type_} AS "{name}"' for name, type_ in columns.items())
    return f"{create} SELECT {nulls} WHERE false"

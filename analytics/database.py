"""SQL over a store: DuckDB in memory, with views over the segments published at one moment."""

import re
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import duckdb
import msgspec

from analytics.select import MEMORY_LIMIT, Result, run_select
from events.store import Damage, Segment, Store
from events.store.disk import explained
from events.store.parquet import COLUMNS, OFFLINE, literal, literals, pattern, scan
from events.store.records import DamageError, StoreError

__all__ = ["Database", "Result"]

Parameters = Sequence[Any] | Mapping[str, Any] | None

_DEFINED_NAME = re.compile(
    r"^\s*CREATE\s+(?:OR\s+REPLACE\s+)?(?:VIEW|MACRO|FUNCTION|TABLE|TYPE)\s+\"?(\w+)",
    re.IGNORECASE | re.MULTILINE,
)
_RUNS = """CREATE VIEW stored_runs AS
SELECT item[1] AS run, item[2] AS source, item[3] AS scenario, item[4]::TIMESTAMP AS created,
    item[5] AS seed, item[6]::BIGINT AS planned, item[7]::BOOLEAN AS finished,
    item[8]::BIGINT AS stored, item[9]::JSON AS labels
FROM (SELECT unnest(from_json({rows}, '[["VARCHAR"]]')) AS item)"""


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
        self.damage: list[Damage] = []
        self._runs = None if runs is None else [runs] if isinstance(runs, str) else list(runs)
        self._extra = list(extra)
        self._skip_damaged = skip_damaged
        self._lock = threading.Lock()
        self._resources = ExitStack()
        self._files: dict[str, list[Path]] = {}
        self._definitions: dict[str, str] = {}
        # Users' SQL has an instance of its own, since DuckDB's limits hold for a whole instance.
        self._instances: dict[bool, tuple[duckdb.DuckDBPyConnection, set[str]]] = {}

    def __enter__(self) -> Self:
        with ExitStack() as resources:
            self._open(resources)
            self._resources = resources.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._definitions, self._instances = {}, {}
            self._resources.close()

    def query(self, sql: str, parameters: Parameters = None) -> list[dict[str, Any]]:
        """Run our own SQL. Values from users go in `parameters`, for `?` or `$name`."""
        try:
            with self._cursor(_words(sql), confined=False) as cursor:
                rows = cursor.execute(sql, parameters).fetchall()
                columns = [column[0] for column in cursor.description]
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise StoreError(f"Cannot query the store {self.store.path}: {error}") from error
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def select(self, sql: str, *, max_rows: int = 10_000, seconds: float = 30) -> Result:
        """Run a user's SQL: one SELECT, which can read only these views and writes nothing."""
        with self._cursor(self._definitions, confined=True) as cursor:
            return run_select(cursor, sql, max_rows, seconds)

    def _open(self, resources: ExitStack) -> None:
        runs, extra = self._runs, self._extra
        if runs is not None:
            extra = [segment for segment in extra if segment.run in runs]
            runs = [run for run in runs if all(run != segment.run for segment in extra)]
        snapshot = resources.enter_context(self.store.snapshot(runs))
        self.damage = snapshot.damage
        if self.damage and not self._skip_damaged:
            raise DamageError("\n".join(damage.message for damage in self.damage))

        # A live session may have been sealed since its copy was made, and must not count twice.
        stored = [row[0] for row in snapshot.runs]
        extra = [segment for segment in extra if segment.run not in stored]
        counts = {segment.run: len(segment.summaries) for segment in extra}
        rows = [(run, "live", None, None, None, n, 0, n, "{}") for run, n in counts.items()]
        self._files = {table: list(paths) for table, paths in snapshot.files.items()}
        if extra:
            self._write_out(extra, resources)

        where = f"run IN ({literals([*stored, *counts])})" if snapshot.has_other_runs else "true"
        run_rows = literal(msgspec.json.encode(snapshot.runs + rows).decode())
        self._definitions = {
            "stored_runs": _RUNS.format(rows=run_rows),
            **{f"stored_{table}": _source(table, self._files[table], where) for table in COLUMNS},
            **_view_files(),
        }

    def _write_out(self, extra: Sequence[Segment], resources: ExitStack) -> None:
        with explained("write temporary files for", self.store.path):
            folder = Path(resources.enter_context(TemporaryDirectory(prefix="turnwright-")))
            for number, segment in enumerate(extra):
                for table, data in segment.files.items():
                    path = folder.resolve() / f"{number}.{table}.parquet"
                    path.write_bytes(data)
                    self._files[table].append(path)

    @contextmanager
    def _cursor(
        self, names: Iterable[str], *, confined: bool
    ) -> Iterator[duckdb.DuckDBPyConnection]:
        with self._lock:
            if not self._definitions:
                raise RuntimeError("A Database is used inside a 'with' block")
            if confined not in self._instances:
                self._instances[confined] = self._connect(confined), set()
            connection, defined = self._instances[confined]
            _define(connection, self._definitions, names, defined)
            cursor = connection.cursor()
        with cursor:
            yield cursor

    def _connect(self, confined: bool) -> duckdb.DuckDBPyConnection:
        connection = self._resources.enter_context(duckdb.connect(config=OFFLINE))
        connection.execute("SET GLOBAL parquet_metadata_cache = true")
        if confined:
            paths = [path for table in self._files.values() for path in table]
            allowed = {name for path in paths for name in (str(path), pattern(path))}
            connection.execute(
                f"""SET memory_limit = '{MEMORY_LIMIT}';
                SET allowed_paths = [{literals(allowed)}];
                SET enable_external_access = false;
                SET lock_configuration = true"""
            )
        return connection


def _source(table: str, paths: Sequence[Path], where: str) -> str:
    columns = COLUMNS[table]
    if paths:
        names = ", ".join(f'"{name}"' for name in columns)
        return f"CREATE VIEW stored_{table} AS SELECT {names} FROM {scan(paths)} WHERE {where}"
    nulls = ", ".join(f'NULL::{type_} AS "{name}"' for name, type_ in columns.items())
    return f"CREATE VIEW stored_{table} AS SELECT {nulls} WHERE false"


@cache
def _view_files() -> dict[str, str]:
    """Each CREATE statement in views/*.sql by the name that it defines, those of base.sql first."""
    found = [
        file for file in (files("analytics") / "views").iterdir() if file.name.endswith(".sql")
    ]
    definitions: dict[str, str] = {}
    with duckdb.connect() as parser:
        for file in sorted(found, key=lambda file: (file.name != "base.sql", file.name)):
            for statement in parser.extract_statements(file.read_text(encoding="utf-8")):
                match = _DEFINED_NAME.search(statement.query)
                if not match or match[1].lower() in definitions:
                    raise ValueError(f"{file.name}: each statement must CREATE a new name")
                definitions[match[1].lower()] = statement.query
    return definitions


def _words(sql: str) -> set[str]:
    return set(re.findall(r"\w+", sql.lower()))


def _define(
    connection: duckdb.DuckDBPyConnection,
    definitions: Mapping[str, str],
    names: Iterable[str],
    defined: set[str],
) -> None:
    """Create the named views and those they mention, so that unused views cost nothing."""
    needed: set[str] = set()
    found = set(names)
    while found := (found & definitions.keys()) - defined - needed:
        needed |= found
        found = {word for name in found for word in _words(_view_files().get(name, ""))}

    # A view that comes before one it needs waits for the next pass.
    waiting = [name for name in definitions if name in needed]
    while waiting:
        failures = {}
        for name in waiting:
            try:
                connection.execute(definitions[name])
                defined.add(name)
            except duckdb.CatalogException as error:
                failures[name] = error
        if len(failures) == len(waiting):
            raise failures[waiting[0]]
        waiting = list(failures)

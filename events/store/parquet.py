"""DuckDB as the store's reader and writer of Parquet, and the columns of the two files."""

import glob
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import TYPE_CHECKING, Any

from events.store.disk import explained
from events.store.records import StoreError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

COLUMNS = {
    "sessions": {
        "run": "VARCHAR",
        "session": "VARCHAR",
        "index": "INTEGER",
        "seed": "VARCHAR",
        "winner": "VARCHAR",
        "rounds": "INTEGER",
        "events": "INTEGER",
        "decisions": "INTEGER",
        "finished": "BOOLEAN",
        "receipt": "VARCHAR",
        "parent": "VARCHAR",
        "parent_seq": "INTEGER",
        "header": "JSON",
        "blocks": "VARCHAR",
        "links": "BLOB",
    },
    "events": {
        "run": "VARCHAR",
        "session": "VARCHAR",
        "seq": "INTEGER",
        "round": "INTEGER",
        "turn": "INTEGER",
        "kind": "VARCHAR",
        "actor": "VARCHAR",
        "target": "VARCHAR",
        "amount": "BIGINT",
        "rule": "VARCHAR",
        "action": "VARCHAR",
        # JSON, but DuckDB would parse all of a column of that type for any row that is read.
        "data": "VARCHAR",
        "undone": "BOOLEAN",
    },
}
_OPTIONS = """FORMAT parquet, PARQUET_VERSION v2, COMPRESSION zstd, COMPRESSION_LEVEL 1,
    WRITE_BLOOM_FILTER false"""
OFFLINE: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "temp_directory": "",
}


@cache
def _instance(process: int) -> "DuckDBPyConnection":
    """One for each process, since starting one takes longer than loading a session."""
    import duckdb

    # There is a worker on every core already, and one thread keeps rows in their order.
    return duckdb.connect(config={**OFFLINE, "threads": 1, "enable_external_file_cache": False})


@contextmanager
def cursor(action: str) -> Iterator["DuckDBPyConnection"]:
    """A connection for the calling thread alone."""
    import duckdb

    try:
        with interruptible(), _instance(os.getpid()).cursor() as connection:
            yield connection
    except duckdb.Error as error:
        raise StoreError(f"Cannot {action}: {error}") from error


@contextmanager
def interruptible() -> Iterator[None]:
    """DuckDB turns Ctrl-C into a RuntimeError. This turns it back."""
    try:
        yield
    except RuntimeError as error:
        if str(error) == "Query interrupted":
            raise KeyboardInterrupt from None
        raise


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def literals(texts: Iterable[str]) -> str:
    return ", ".join(map(literal, texts))


def pattern(path: Path) -> str:
    """DuckDB reads a file's name as a glob, and a folder may well be called "saves [old]"."""
    if os.sep == "/" and "\\" in str(path):
        # DuckDB parts a glob at a backslash. When that finds nothing, it takes the name as it is.
        return str(path)
    return glob.escape(str(path))


def scan(paths: Iterable[Path]) -> str:
    """SQL for the rows of some files."""
    return f"read_parquet([{literals(map(pattern, paths))}], hive_partitioning = false)"


def to_parquet(
    table: str,
    query: str,
    parameters: dict[str, Any] | None = None,
    *,
    first: tuple[str, dict[str, Any]] | None = None,
    distinct: int = 0,
) -> bytes:
    """A file with the columns of `table`, taken by name from a query's rows.

    `first` is a statement, with its parameters, that makes a temporary table for the query.
    Lines repeat a great deal, so even the `data` column is worth a dictionary. DuckDB clears that
    much room for every column, so it is told how many `distinct` lines there are at most.
    """
    options = _OPTIONS
    if distinct:
        entries = min(distinct, 100_000) + 1
        options += f""", DICTIONARY_SIZE_LIMIT {entries},
            STRING_DICTIONARY_PAGE_SIZE_LIMIT {max(entries * 256, 1_000_000)}"""
    columns = ", ".join(f'"{name}"::{type_} AS "{name}"' for name, type_ in COLUMNS[table].items())
    with (
        explained("write a temporary file in", Path(gettempdir())),
        TemporaryDirectory(prefix="turnwright-") as folder,
        cursor("write sessions as Parquet") as connection,
    ):
        if first:
            connection.execute(*first)
        path = Path(folder, "rows.parquet")
        connection.execute(
            f"COPY (SELECT {columns} FROM ({query})) TO {literal(str(path))} ({options})",
            parameters,
        )
        return path.read_bytes()

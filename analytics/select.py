"""A user's SQL: one SELECT, within limits, with a result that is safe to write as JSON."""

import json
import math
import threading
from collections.abc import Iterator
from datetime import date, time
from decimal import Decimal
from typing import Any

import duckdb
from attrs import frozen

from events.errors import TurnwrightError
from events.store.parquet import literal

MEMORY_LIMIT = "1GB"
MAX_QUERY_CHARACTERS = 100_000
MAX_RESULT_CHARACTERS = 50_000_000

# Even inside a SELECT, other table functions can change settings, write logs or run more SQL.
_TABLE_FUNCTIONS = {
    "duckdb_columns",
    "duckdb_functions",
    "duckdb_views",
    "generate_series",
    "json_each",
    "json_tree",
    "range",
    "unnest",
}
_ONE_SELECT = "Only one SELECT statement is allowed, such as: SELECT * FROM sessions LIMIT 5"


class QueryError(TurnwrightError):
    """A user's SQL is wrong, not allowed, or past a limit."""


@frozen
class Result:
    """`truncated` says that more rows were left out, for their number or their size."""

    columns: list[str]
    rows: list[list[Any]]
    truncated: bool

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


def run_select(
    cursor: duckdb.DuckDBPyConnection, sql: str, max_rows: int, seconds: float
) -> Result:
    """`cursor` must belong to an instance that is already kept from other files."""
    if len(sql) > MAX_QUERY_CHARACTERS:
        raise QueryError(f"The query is longer than {MAX_QUERY_CHARACTERS:,} characters.")
    sql = sql.encode(errors="replace").decode()  # Arguments can hold bytes that are not text.
    finished, late = threading.Event(), threading.Event()

    def watch() -> None:
        # Again and again, since DuckDB forgets an interrupt that comes between two calls.
        wait = seconds
        while not finished.wait(wait):
            late.set()
            cursor.interrupt()
            wait = 0.02

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        _check(cursor, sql)
        return _fetch(cursor, sql, max_rows, late)
    except (duckdb.Error, TimeoutError) as error:
        if late.is_set():
            raise QueryError(f"The query was stopped after {seconds:g} seconds.") from None
        raise QueryError(_describe(error)) from None
    except RecursionError:
        raise QueryError("The query or its result is nested too deeply.") from None
    finally:
        finished.set()
        watcher.join()


def _describe(error: Exception) -> str:
    if isinstance(error, duckdb.OutOfMemoryException):
        return f"The query needs more than {MEMORY_LIMIT} of memory. Filter by run, or aggregate."
    if isinstance(error, duckdb.PermissionException):
        return "A query can read only the store's views, such as sessions, events and rolls."
    return f"The query failed. {str(error)[:2000]}"


def _check(cursor: duckdb.DuckDBPyConnection, sql: str) -> None:
    [(text,)] = cursor.execute("SELECT json_serialize_sql(?::VARCHAR)", [sql]).fetchall()
    tree = json.loads(text)  # It may hold Infinity, which msgspec would refuse.
    if tree.get("error_type") == "parser":
        raise QueryError(f"The query cannot be read: {tree['error_message'][:2000]}")
    if tree["error"] or len(tree["statements"]) != 1 or "\0" in sql:
        raise QueryError(_ONE_SELECT)
    if [found.type for found in cursor.extract_statements(sql)] != [duckdb.StatementType.SELECT]:
        raise QueryError(_ONE_SELECT)
    for node in _nodes(tree):
        if node.get("type") == "TABLE_FUNCTION":
            name = node["function"].get("function_name", "")
            if name.lower() not in _TABLE_FUNCTIONS:
                raise QueryError(
                    f"The function {name[:80]}() is not allowed. A query can read only the "
                    "store's views, such as sessions, events and rolls."
                )


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, dict):
            yield node
            pending.extend(node.values())
        elif isinstance(node, list):
            pending.extend(node)


def _fetch(
    cursor: duckdb.DuckDBPyConnection, sql: str, max_rows: int, late: threading.Event
) -> Result:
    relation = cursor.sql(sql)
    # Python's memory is outside DuckDB's limit, so a row is measured before it is handed over.
    positions = [f"#{number}" for number in range(1, len(relation.columns) + 1)]
    size = " + ".join(f"coalesce(strlen({column}::VARCHAR), 0) + 1" for column in positions)
    cells = [
        # Python could only take a time zone with pytz installed.
        f"if({size} > {MAX_RESULT_CHARACTERS}, NULL, {column})"
        + ("::VARCHAR" if "TIME ZONE" in str(type_) else "")
        for column, type_ in zip(positions, relation.types, strict=True)
    ]
    limited = f"(FROM query({literal(sql)}) LIMIT {max_rows + 1})"
    cursor.execute(f"SELECT {size}, {', '.join(cells)} FROM {limited}")
    columns = _distinct(relation.columns)
    rows: list[list[Any]] = []
    total = 0
    while row := cursor.fetchone():
        if late.is_set():
            raise TimeoutError
        total += row[0]
        if total > MAX_RESULT_CHARACTERS and not rows:
            raise QueryError(f"One row is larger than {MAX_RESULT_CHARACTERS:,} characters.")
        if total > MAX_RESULT_CHARACTERS or len(rows) == max_rows:
            return Result(columns, rows, truncated=True)
        rows.append([_plain(value) for value in row[1:]])
    return Result(columns, rows, truncated=False)


def _distinct(names: list[str]) -> list[str]:
    """A join often gives two columns one name, and a JSON object would keep only the last."""
    columns: dict[str, None] = {}
    for name in names:
        candidate, number = name, 0
        while candidate in columns:
            number += 1
            candidate = f"{name}_{number}"
        columns[candidate] = None
    return list(columns)


def _plain(value: Any) -> Any:
    match value:
        case None | str() | int():
            return value
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case list() | tuple():
            return [_plain(item) for item in value]
        case dict():
            return {str(key): _plain(item) for key, item in value.items()}
        case bytes():
            return value.hex()
        case date() | time():
            return value.isoformat()
    return str(value)

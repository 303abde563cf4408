"""The process that answers one query from a user: a request on stdin, JSON on stdout."""

import json
import math
import os
import sys
import threading
import time
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any

import duckdb
import msgspec
from attrs import frozen

from analytics.sql.definitions import define, words
from events.errors import TurnwrightError
from events.store.parquet import OFFLINE, literal, literals

# Exit statuses.
OUT_OF_TIME, OUT_OF_MEMORY = 71, 72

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
_ONLY_VIEWS = "A query can read only the store's views, such as sessions, events and rolls."
# A query with one of these words may be asking which views there are.
_LISTING_WORDS = {"show", "information_schema", "duckdb_columns", "duckdb_views"}


class QueryError(TurnwrightError):
    """A user's SQL is wrong, not allowed, or past a limit."""


@frozen
class Request:
    sql: str
    definitions: dict[str, str]
    paths: list[str]
    max_rows: int
    max_bytes: int
    seconds: float
    memory_bytes: int


def main() -> None:
    request = msgspec.json.decode(sys.stdin.buffer.read(), type=Request)
    try:
        answer = msgspec.json.encode(_answer(request))
    except (duckdb.OutOfMemoryException, MemoryError):
        os._exit(OUT_OF_MEMORY)
    except duckdb.PermissionException:
        answer = msgspec.json.encode(_ONLY_VIEWS)
    except duckdb.Error as error:
        answer = msgspec.json.encode(f"The query failed. {str(error)[:2000]}")
    except RecursionError:
        answer = msgspec.json.encode("The query or its result is nested too deeply.")
    except QueryError as error:
        answer = msgspec.json.encode(str(error))
    sys.stdout.buffer.write(answer)
    sys.stdout.buffer.flush()
    os._exit(0)  # Before the watcher can call a finished query late.


def _answer(request: Request) -> dict[str, Any]:
    connection = duckdb.connect(config=OFFLINE)
    connection.execute(
        f"""SET enable_progress_bar = false;
        SET parquet_metadata_cache = true;
        SET memory_limit = '{request.memory_bytes * 3 // 4}B';
        SET allowed_paths = [{literals(request.paths)}];
        SET enable_external_access = false;
        SET lock_configuration = true"""
    )
    names = words(request.sql)
    wanted = request.definitions if names & _LISTING_WORDS else names
    defined: set[str] = set()
    define(connection, request.definitions, wanted, defined)
    threading.Thread(target=_watch, args=[request, _peak_bytes()], daemon=True).start()
    _check(connection, request.sql)
    try:
        return _fetch(connection, request)
    except duckdb.CatalogException:
        # Once every view is there, DuckDB's message suggests the nearest.
        define(connection, request.definitions, request.definitions, defined)
        return _fetch(connection, request)


def _watch(request: Request, baseline_bytes: int) -> None:
    """End this process when it passes a limit, whether or not its parent is still there."""
    deadline = time.monotonic() + request.seconds
    while time.monotonic() < deadline:
        if _peak_bytes() > baseline_bytes + request.memory_bytes:
            os._exit(OUT_OF_MEMORY)
        time.sleep(0.01)
    os._exit(OUT_OF_TIME)


def _peak_bytes() -> int:
    if sys.platform == "win32":
        return 0  # There, DuckDB's own limit is the only one on memory.
    import resource

    unit_bytes = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit_bytes


def _check(connection: duckdb.DuckDBPyConnection, sql: str) -> None:
    [(text,)] = connection.execute("SELECT json_serialize_sql(?::VARCHAR)", [sql]).fetchall()
    tree = json.loads(text)  # It may hold Infinity, which msgspec would refuse.
    if tree.get("error_type") == "parser":
        raise QueryError(f"The query cannot be read: {tree['error_message'][:2000]}")
    if tree["error"] or len(tree["statements"]) != 1 or "\0" in sql:
        raise QueryError(_ONE_SELECT)
    if [found.type for found in connection.extract_statements(sql)] != [
        duckdb.StatementType.SELECT
    ]:
        raise QueryError(_ONE_SELECT)
    for node in _nodes(tree):
        if node.get("type") == "TABLE_FUNCTION":
            name = node["function"].get("function_name", "")
            if name.lower() not in _TABLE_FUNCTIONS:
                raise QueryError(f"The function {name[:80]}() is not allowed. {_ONLY_VIEWS}")


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, dict):
            yield node
            pending.extend(node.values())
        elif isinstance(node, list):
            pending.extend(node)


def _fetch(connection: duckdb.DuckDBPyConnection, request: Request) -> dict[str, Any]:
    relation = connection.sql(request.sql)
    columns = _distinct(relation.columns)
    # Python could only take a time zone with pytz installed.
    cells = ", ".join(
        f"#{number}::VARCHAR" if "TIME ZONE" in str(type_) else f"#{number}"
        for number, type_ in enumerate(relation.types, 1)
    )
    connection.execute(
        f"SELECT {cells} FROM query({literal(request.sql)}) LIMIT {request.max_rows + 1}"
    )
    rows: list[msgspec.Raw] = []
    size = 0
    while row := connection.fetchone():
        encoded = msgspec.json.encode(_plain(row))
        size += len(encoded)
        if size > request.max_bytes and not rows:
            raise QueryError(f"One row is larger than {request.max_bytes:,} bytes.")
        if size > request.max_bytes or len(rows) == request.max_rows:
            break
        rows.append(msgspec.Raw(encoded))
    limit = None if row is None else "bytes" if size > request.max_bytes else "rows"
    return {"columns": columns, "rows": rows, "truncated": row is not None, "limit": limit}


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
        case date():
            return value.isoformat()
    return str(value)

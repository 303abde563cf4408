"""The process that answers one query from a user: a request on stdin, the answer on stdout."""

import json
import math
import os
import sys
import threading
import time
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from importlib import import_module
from typing import Any, NoReturn

import duckdb
import msgspec
from attrs import frozen

from analytics.sql.definitions import define, words
from analytics.sql.pivots import as_plain_select
from events.errors import TurnwrightError

# Exit statuses.
# After REFUSED, the last line on stderr says why, as JSON.
REFUSED, OUT_OF_TIME, OUT_OF_MEMORY = 70, 71, 72
_BATCH_ROWS = 20_000
# A float holds every whole number up to this.
_EXACT_IN_A_FLOAT = 2**53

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
    """With no `max_rows`, the answer is an Arrow stream of every row. Otherwise it is JSON.

    It brings its quoting and DuckDB's `config` with it, so that this process need not import the
    store, which would take longer than most queries.
    """

    sql: str
    quoted_sql: str
    definitions: dict[str, str]
    quoted_paths: str
    config: dict[str, Any]
    max_rows: int | None
    max_bytes: int
    seconds: float
    memory_bytes: int


def main() -> None:
    request = msgspec.json.decode(sys.stdin.buffer.read(), type=Request)
    try:
        _answer(request)
    except (duckdb.OutOfMemoryException, MemoryError):
        os._exit(OUT_OF_MEMORY)
    except duckdb.PermissionException:
        _refuse(_ONLY_VIEWS)
    except duckdb.Error as error:
        _refuse(f"The query failed. {str(error)[:2000]}")
    except RecursionError:
        _refuse("The query or its result is nested too deeply.")
    except QueryError as error:
        _refuse(str(error))
    sys.stdout.buffer.flush()
    os._exit(0)  # Before the watcher can call a finished query late.


def _refuse(message: str) -> NoReturn:
    print(f"\n{json.dumps(message)}", file=sys.stderr, flush=True)
    os._exit(REFUSED)


def _answer(request: Request) -> None:
    connection = duckdb.connect(config=request.config)
    connection.execute(
        f"""SET enable_progress_bar = false;
        SET parquet_metadata_cache = true;
        SET memory_limit = '{request.memory_bytes * 3 // 4}B';
        SET allowed_paths = [{request.quoted_paths}];
        SET enable_external_access = false;
        SET lock_configuration = true"""
    )
    names = words(request.sql)
    wanted = request.definitions if names & _LISTING_WORDS else names
    defined: set[str] = set()
    define(connection, request.definitions, wanted, defined)
    threading.Thread(target=_watch, args=[request, _peak_bytes()], daemon=True).start()
    is_pivot = _is_pivot(connection, request.sql)
    _check(connection, as_plain_select(request.sql) if is_pivot else request.sql)
    try:
        relation = connection.sql(request.sql)
    except duckdb.CatalogException:
        # Once every view is there, DuckDB's message suggests the nearest.
        define(connection, request.definitions, request.definitions, defined)
        relation = connection.sql(request.sql)
    if is_pivot:
        connection.register("pivoted", relation)
    source = "pivoted" if is_pivot else f"query({request.quoted_sql})"
    if request.max_rows is None:
        _write_arrow(connection.sql(f"FROM {source}"), _distinct(relation.columns), request)
    else:
        answer = _fetch(connection, relation, source, request.max_rows, request.max_bytes)
        sys.stdout.buffer.write(msgspec.json.encode(answer))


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


def _is_pivot(connection: duckdb.DuckDBPyConnection, sql: str) -> bool:
    """Whether it has a PIVOT whose columns must first be found, by statements of DuckDB's own."""
    try:
        kinds = [found.type for found in connection.extract_statements(sql)]
    except duckdb.ParserException:
        return False
    return len(kinds) == 1 and kinds != [duckdb.StatementType.SELECT] and "pivot" in sql.lower()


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


def _write_arrow(result: duckdb.DuckDBPyRelation, columns: list[str], request: Request) -> None:
    """A batch at a time, so that the limit on memory is none on the result."""
    pyarrow = import_module("pyarrow")
    batches, size = result.to_arrow_reader(_BATCH_ROWS), 0
    schema = batches.schema.empty_table().rename_columns(columns).schema
    with pyarrow.ipc.new_stream(sys.stdout.buffer, schema) as stream:
        try:
            for batch in batches:
                if (size := size + batch.nbytes) > request.max_bytes:
                    raise QueryError(
                        f"The result is larger than {request.max_bytes / 1e6:,g} MB. Select fewer "
                        "columns or rows, or raise max_megabytes."
                    )
                stream.write_batch(batch.rename_columns(columns))
        except OSError as error:
            # That is how Arrow passes on what DuckDB meets after the first batch.
            raise duckdb.Error(str(error)) from None


def _fetch(
    connection: duckdb.DuckDBPyConnection,
    relation: duckdb.DuckDBPyRelation,
    source: str,
    max_rows: int,
    max_bytes: int,
) -> dict[str, Any]:
    columns = _distinct(relation.columns)
    # Python could only take a time zone with pytz installed.
    cells = ", ".join(
        f"#{number}::VARCHAR" if "TIME ZONE" in str(type_) else f"#{number}"
        for number, type_ in enumerate(relation.types, 1)
    )
    connection.execute(f"SELECT {cells} FROM {source} LIMIT {max_rows + 1}")
    rows: list[msgspec.Raw] = []
    size = 0
    while row := connection.fetchone():
        encoded = msgspec.json.encode(_plain(row))
        size += len(encoded)
        if size > max_bytes and not rows:
            raise QueryError(f"One row is larger than {max_bytes:,} bytes.")
        if size > max_bytes or len(rows) == max_rows:
            break
        rows.append(msgspec.Raw(encoded))
    limit = None if row is None else "bytes" if size > max_bytes else "rows"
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
        case Decimal() if abs(value) > _EXACT_IN_A_FLOAT and value == int(value):
            return int(value)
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

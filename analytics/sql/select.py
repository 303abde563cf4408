"""A user's SQL runs in a process of its own, which is what makes its limits hold.

DuckDB cannot interrupt one long function call, nor does it count the memory that one takes.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any, Literal

import msgspec
from attrs import frozen

from analytics.sql.confined import OUT_OF_MEMORY, OUT_OF_TIME, REFUSED, QueryError, Request
from analytics.sql.limits import MAX_QUERY_CHARACTERS, MAX_RESULT_BYTES, MEMORY_BYTES
from events.store.parquet import OFFLINE, literal, literals

_STARTING_SECONDS = 60
_PROGRAM = "import sys; sys.path.append(sys.argv[1]); import analytics.sql.confined as c; c.main()"


@frozen
class QueryResult:
    """`truncated` says that more rows were left out, and `limit` whether for number or size."""

    columns: list[str]
    rows: list[list[Any]]
    truncated: bool
    limit: Literal["rows", "bytes"] | None = None

    def advice(self, setting: str | None = None) -> str:
        """For a result that is cut short. `setting` is how its reader can ask for more rows."""
        if self.limit == "bytes":
            return (
                f"A result is limited to {MAX_RESULT_BYTES // 1_000_000} MB of JSON. Select fewer "
                "columns, aggregate, or fetch it in parts with LIMIT and OFFSET."
            )
        if setting:
            return f"Aggregate, add a LIMIT, or raise {setting}."
        return "That is the limit on rows. Aggregate, or add a LIMIT."

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


def run_select(
    sql: str, definitions: dict[str, str], paths: list[str], max_rows: int, seconds: float
) -> QueryResult:
    """`definitions` are the views that it may use, and `paths` the files behind them."""
    answer = _ask(sql, definitions, paths, max_rows, MAX_RESULT_BYTES, seconds)
    return msgspec.json.decode(answer, type=QueryResult)


def run_select_as_arrow(
    sql: str, definitions: dict[str, str], paths: list[str], max_bytes: int, seconds: float
) -> bytes:
    """Every row, as an Arrow stream. It needs pyarrow."""
    return _ask(sql, definitions, paths, None, max_bytes, seconds)


def _ask(
    sql: str,
    definitions: dict[str, str],
    paths: list[str],
    max_rows: int | None,
    max_bytes: int,
    seconds: float,
) -> bytes:
    if len(sql) > MAX_QUERY_CHARACTERS:
        raise QueryError(f"The query is longer than {MAX_QUERY_CHARACTERS:,} characters.")
    sql = sql.encode(errors="replace").decode()  # Arguments can hold bytes that are not text.
    request = Request(
        sql=sql,
        quoted_sql=literal(sql),
        definitions=definitions,
        quoted_paths=literals(paths),
        config=OFFLINE,
        max_rows=max_rows,
        max_bytes=max_bytes,
        seconds=seconds,
        memory_bytes=MEMORY_BYTES,
    )
    try:
        done = subprocess.run(
            # -P keeps the working folder, and any module in it, off the import path.
            [sys.executable, "-P", "-c", _PROGRAM, Path(__file__).parents[2]],
            input=msgspec.json.encode(request),
            capture_output=True,
            timeout=seconds + _STARTING_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise QueryError(f"The query could not be started: {error}") from None
    if done.returncode == OUT_OF_TIME:
        raise QueryError(f"The query was stopped after {seconds:g} seconds.")
    if done.returncode == OUT_OF_MEMORY:
        raise QueryError(
            f"The query needs more than {MEMORY_BYTES // 1_000_000:,} MB of memory. "
            "Filter by run, or aggregate."
        )
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        if done.returncode == REFUSED:
            raise QueryError(json.loads(cause))
        raise QueryError(f"The query failed with status {done.returncode}. {cause[:500]}")
    return done.stdout

"""SQL over the stored logs."""

from importlib import import_module
from types import ModuleType
from typing import Any

from analytics.database import Database
from analytics.sql.limits import USUAL_MEGABYTES, USUAL_ROWS, USUAL_SECONDS
from events.errors import TurnwrightError
from turnwright.api.answers import Rows
from turnwright.api.arguments import Where, open_store
from turnwright.api.checking import checked
from turnwright.operations.stored import select

_LARGEST = 2**62


@checked
def query(
    sql: str,
    *,
    max_rows: int = USUAL_ROWS,
    seconds: float = USUAL_SECONDS,
    store: Where | None = None,
) -> Rows:
    """The rows of one DuckDB SELECT, each a dict. A result is never cut short in silence."""
    result = select(open_store(store), sql, max_rows=max_rows, seconds=seconds)
    if result.truncated:
        advice = result.advice("max_rows")
        raise TurnwrightError(
            f"The result goes on after {len(result.rows):,} rows. {advice} Or use query_frame."
        )
    return Rows(result.records())


@checked
def query_arrow(
    sql: str,
    *,
    max_megabytes: float = USUAL_MEGABYTES,
    seconds: float = USUAL_SECONDS,
    store: Where | None = None,
) -> Any:
    """Every row of one DuckDB SELECT, as a pyarrow.Table."""
    pyarrow = _optional("pyarrow")
    with Database(open_store(store)) as database:
        most = int(min(max_megabytes * 1_000_000, _LARGEST))
        stream = database.select_as_arrow(sql, max_bytes=most, seconds=seconds)
    return pyarrow.ipc.open_stream(stream).read_all()


@checked
def query_frame(
    sql: str,
    *,
    max_megabytes: float = USUAL_MEGABYTES,
    seconds: float = USUAL_SECONDS,
    store: Where | None = None,
) -> Any:
    """Every row of one DuckDB SELECT, as a pandas.DataFrame."""
    pandas, pyarrow = _optional("pandas"), _optional("pyarrow")
    table = query_arrow(sql, max_megabytes=max_megabytes, seconds=seconds, store=store)
    columns = [_as_numbers(pyarrow, column) for column in table.columns]
    # Otherwise one NULL would turn a column of whole numbers into floats.
    nullable = {
        pyarrow.type_for_alias(name.lower()): pandas.api.types.pandas_dtype(name)
        for name in ("Int8", "Int16", "Int32", "Int64", "UInt8", "UInt16", "UInt32", "UInt64")
    }
    return pyarrow.table(columns, table.column_names).to_pandas(types_mapper=nullable.get)


def _as_numbers(pyarrow: ModuleType, column: Any) -> Any:
    """A sum comes as a decimal, on which pandas can hardly reckon."""
    if not pyarrow.types.is_decimal(column.type):
        return column
    try:
        return column.cast(pyarrow.float64() if column.type.scale else pyarrow.int64())
    except pyarrow.ArrowInvalid:
        return column  # It is too large, and stays exact.


def _optional(name: str) -> ModuleType:
    try:
        return import_module(name)
    except ModuleNotFoundError:
        raise TurnwrightError(
            f"That needs {name}. Install the extra turnwright[frames], or use query."
        ) from None

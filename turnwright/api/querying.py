"""SQL over the stored logs."""

from events.errors import TurnwrightError
from turnwright.api.answers import Rows
from turnwright.api.arguments import Where, open_store
from turnwright.operations.stored import select


def query(
    sql: str, *, max_rows: int = 100_000, seconds: float = 60, store: Where | None = None
) -> Rows:
    """The rows of one DuckDB SELECT, each a dict. A result is never cut short in silence."""
    result = select(open_store(store), sql, max_rows=max_rows, seconds=seconds)
    if result.truncated:
        raise TurnwrightError(
            f"The result goes on after {len(result.rows):,} rows. "
            "Aggregate, add a LIMIT, or raise max_rows."
        )
    return Rows(result.records())

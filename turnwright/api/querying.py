"""SQL over the stored logs."""

from analytics.sql.limits import USUAL_ROWS, USUAL_SECONDS
from events.errors import TurnwrightError
from turnwright.api.answers import Rows
from turnwright.api.arguments import Where, open_store
from turnwright.operations.stored import select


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
        raise TurnwrightError(f"The result goes on after {len(result.rows):,} rows. {advice}")
    return Rows(result.records())

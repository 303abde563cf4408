"""The SQL console: one SELECT at a time, over the store and the public part of live sessions."""

import threading
from typing import Annotated

from attrs import frozen
from msgspec import Meta
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from analytics.charts.chart import as_csv
from analytics.database import Database, QueryResult
from analytics.sql.definitions import view_files
from turnwright.web.dashboards.api import CsvResponse
from turnwright.web.plumbing.api import api, attachment
from turnwright.web.plumbing.errors import HttpError
from turnwright.web.plumbing.pages import page

SECONDS = 10
# Each query has a process, which may take a gigabyte.
AT_ONCE = 2

_slots = threading.BoundedSemaphore(AT_ONCE)
_EXAMPLES = {
    "Wins in each run": """SELECT run, scenario, winner, count(*) AS sessions
FROM sessions JOIN runs USING (run)
GROUP BY ALL
ORDER BY run, sessions DESC""",
    "The hardest blows": """SELECT session, turn, actor, target, amount
FROM events
WHERE kind = 'damage'
ORDER BY amount DESC
LIMIT 20""",
    "Are the dice fair?": """SELECT face, count(*) AS times
FROM (SELECT unnest(faces) AS face FROM rolls)
GROUP BY face
ORDER BY face""",
}


@frozen
class Query:
    sql: Annotated[str, Meta(examples=["SELECT count(*) AS sessions FROM sessions"])]
    max_rows: Annotated[int, Meta(ge=1, le=10_000)] = 1_000


def _select(request: Request, query: Query) -> QueryResult:
    if not _slots.acquire(blocking=False):
        message = f"{AT_ONCE} queries are running already. Try again in a moment."
        raise HttpError(429, message, code="busy", headers={"Retry-After": "1"})
    try:
        state = request.app.state
        with Database(state.store, extra=state.live_segments()) as database:
            return database.select(query.sql, max_rows=query.max_rows, seconds=SECONDS)
    finally:
        _slots.release()


@api("POST", "/api/sql")
def select(request: Request, body: Query) -> QueryResult:
    """Run one SELECT, which can read the store's views and nothing else."""
    return _select(request, body)


@api("POST", "/api/sql.csv")
def select_csv(request: Request, body: Query) -> CsvResponse:
    """Run one SELECT, for a spreadsheet. A result that would be cut short is refused."""
    result = _select(request, body)
    if result.truncated:
        raise HttpError(400, f"Only {len(result.rows):,} rows would fit. {result.advice()}")
    return CsvResponse(as_csv(result.columns, result.rows), headers=attachment("query.csv"))


def _console(request: Request) -> Response:
    views = [name for name, sql in view_files().items() if "CREATE VIEW" in sql]
    return page(request, "dashboards/sql.html", examples=_EXAMPLES, views=views, seconds=SECONDS)


routes = [Route("/sql", _console), select, select_csv]

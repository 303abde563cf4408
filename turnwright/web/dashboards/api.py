"""Runs, their charts and their sessions as JSON."""

from contextlib import AbstractContextManager
from typing import Any

from attrs import frozen
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from analytics.charts.behind import Name, Selection
from analytics.charts.chart import Chart
from events.errors import suggestion
from turnwright.operations.conclusion import comparison
from turnwright.operations.dashboard import Dashboard, Headline, dashboard
from turnwright.operations.findings import findings
from turnwright.operations.listing import overview_of_runs
from turnwright.operations.report import report
from turnwright.operations.results import results
from turnwright.web.plumbing.api import Limit, Number, Page, Paging, api, attachment
from turnwright.web.plumbing.errors import HttpError


@frozen
class Filters:
    team: Name | None = None
    character: Name | None = None


@frozen(kw_only=True)
class SessionQuery(Selection):
    limit: Limit = 50
    offset: Number = 0


@frozen
class Section:
    """`damage` names the segments that the charts leave out."""

    charts: list[Chart]
    damage: list[str]


class CsvResponse(Response):
    media_type = "text/csv"


def open_dashboard(
    request: Request, run: str, filters: Filters | None = None
) -> AbstractContextManager[Dashboard]:
    state, filters = request.app.state, filters or Filters()
    return dashboard(
        state.store, run, team=filters.team, character=filters.character, live=state.live_segments
    )


@api("GET", "/api/runs")
def list_runs(request: Request, query: Paging) -> Page[dict[str, Any]]:
    """The runs, newest first, each with its sessions counted by result."""
    state = request.app.state
    runs, total, _ = overview_of_runs(state.store, query.limit, query.offset, state.live_segments)
    return Page(runs, total, query.limit, query.offset)


@api("GET", "/api/runs/{run}")
def run_headline(request: Request, run: str) -> Headline:
    """A run in brief, with the sections that its dashboard has."""
    with open_dashboard(request, run) as board:
        return board.headline()


@api("GET", "/api/runs/{run}/results")
def run_results(request: Request, run: str) -> dict[str, Any]:
    """What `turnwright results --json` prints."""
    return results(request.app.state.store, run)


@api("GET", "/api/runs/{run}/findings")
def run_findings(request: Request, run: str) -> dict[str, Any]:
    """What `turnwright findings --json` prints."""
    return findings(request.app.state.store, run)


@api("GET", "/api/runs/{run}/comparison")
def run_comparison(request: Request, run: str) -> dict[str, Any]:
    """What `turnwright compare --json` printed for the experiment that a run belongs to."""
    return comparison(request.app.state.store, run)


@api("GET", "/api/runs/{run}/sessions")
def run_sessions(request: Request, run: str, query: SessionQuery) -> Page[dict[str, Any]]:
    """A run's sessions, or those behind a figure.

    A chart's `behind` values are queries for this route. When they select events, `times` counts
    those in a session, `amount` sums them or their `measure`, and `seq` is the largest.
    When they select a fight, `amount` is its rounds and `seq` is its start.
    """
    with open_dashboard(request, run) as board:
        _require_whole(board)
        return Page(*board.sessions(query, query.limit, query.offset), query.limit, query.offset)


@api("GET", "/api/runs/{run}/charts/{section}")
def run_charts(request: Request, run: str, section: str, query: Filters) -> Section:
    """The charts of one section, each with its sentence, table, SQL and plotly figure."""
    with open_dashboard(request, run, query) as board:
        return Section(board.charts(section), board.headline().damage)


@api("GET", "/api/runs/{run}/charts/{section}/{chart}.csv")
def chart_csv(request: Request, run: str, section: str, chart: str, query: Filters) -> CsvResponse:
    """A chart's table, for a spreadsheet."""
    with open_dashboard(request, run, query) as board:
        charts = {each.name: each for each in board.charts(section)}
        _require_whole(board)
    if chart not in charts:
        raise HttpError(404, f"There is no chart '{chart[:80]}'. {suggestion(chart, charts)}")
    return CsvResponse(charts[chart].csv(), headers=attachment(f"{board.source.run}-{chart}.csv"))


@api("GET", "/api/runs/{run}/report")
def run_report(request: Request, run: str) -> HTMLResponse:
    """What `turnwright report` writes."""
    store = request.app.state.store
    run_id = store.run(run).id
    return HTMLResponse(report(store, run_id), headers=attachment(f"report-{run_id}.html"))


def _require_whole(board: Dashboard) -> None:
    """For answers that have no place to say what they leave out."""
    if damage := board.headline().damage:
        raise HttpError(409, "\n".join(damage), code="damaged")


routes = [
    list_runs,
    run_headline,
    run_results,
    run_findings,
    run_comparison,
    run_sessions,
    run_charts,
    chart_csv,
    run_report,
]

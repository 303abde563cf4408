"""Runs, their charts and their sessions as JSON."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

from attrs import frozen
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from analytics.charts.behind import Name, Selection
from analytics.charts.chart import Chart
from analytics.charts.selection import Count
from events.errors import suggestion
from events.store.records import NotStoredError
from turnwright.operations.dashboard import Dashboard, Headline, dashboard
from turnwright.operations.experiments.conclusion import comparison
from turnwright.operations.findings import findings
from turnwright.operations.records.dashboard import CampaignDashboard
from turnwright.operations.records.stored import is_record
from turnwright.operations.results import results
from turnwright.operations.runs_overview import overview_of_runs
from turnwright.operations.stored import list_sessions
from turnwright.web.dashboards.campaign import open_campaign_dashboard
from turnwright.web.plumbing.api import Limit, Number, Page, Paging, api, attachment, paged
from turnwright.web.plumbing.errors import HttpError
from turnwright.web.records.api import Secrets
from turnwright.web.reports.run_report import report


@frozen
class Filters:
    team: Name | None = None
    character: Name | None = None


@frozen
class ChartQuery(Filters):
    """An imported log has no teams, and nothing else has evenings or secrets to ask for."""

    evening: Count | None = None
    secrets: bool = False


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


def is_campaign(request: Request, run: str) -> bool:
    try:
        return is_record(request.app.state.store, run)
    except NotStoredError:
        # A table that is being played is not stored yet.
        return False


def _open_either(
    request: Request, run: str, filters: Filters | None = None
) -> AbstractContextManager[Dashboard | CampaignDashboard]:
    if is_campaign(request, run):
        return nullcontext(open_campaign_dashboard(request, run))
    return open_dashboard(request, run, filters)


@api("GET", "/api/runs")
def list_runs(request: Request, query: Paging) -> Page[dict[str, Any]]:
    """The runs, newest first, each with its sessions counted by result."""
    state = request.app.state
    runs, total, _ = overview_of_runs(state.store, query.limit, query.offset, state.live_segments)
    return Page(runs, total, query.limit, query.offset)


@api("GET", "/api/runs/{run}")
def run_headline(request: Request, run: str, query: Secrets) -> Headline:
    """A run in brief, with the sections that its dashboard has."""
    with _open_either(request, run) as board:
        return board.headline()


@api("GET", "/api/runs/{run}/results")
def run_results(request: Request, run: str, query: Secrets) -> dict[str, Any]:
    """What `turnwright results --json` prints."""
    return results(request.app.state.store, run, secrets=query.secrets)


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
    if is_campaign(request, run):
        if query.chosen():
            raise HttpError(400, "An imported log's figures count moments: ask for /moments.")
        return paged(list_sessions(request.app.state.store, run), Paging(query.limit, query.offset))
    with open_dashboard(request, run) as board:
        _require_whole(board.headline())
        return Page(*board.sessions(query, query.limit, query.offset), query.limit, query.offset)


@api("GET", "/api/runs/{run}/charts/{section}")
def run_charts(request: Request, run: str, section: str, query: ChartQuery) -> Section:
    """The charts of one section, each with its sentence, table, SQL and plotly figure."""
    with _open_either(request, run, query) as board:
        return Section(board.charts(section), board.headline().damage)


@api("GET", "/api/runs/{run}/charts/{section}/{chart}.csv")
def chart_csv(
    request: Request, run: str, section: str, chart: str, query: ChartQuery
) -> CsvResponse:
    """A chart's table, for a spreadsheet."""
    with _open_either(request, run, query) as board:
        charts = {each.name: each for each in board.charts(section)}
        _require_whole(headline := board.headline())
    if chart not in charts:
        raise HttpError(404, f"There is no chart '{chart[:80]}'. {suggestion(chart, charts)}")
    name = f"{headline.run['run']}-{chart}.csv"
    return CsvResponse(charts[chart].csv(), headers=attachment(name))


@api("GET", "/api/runs/{run}/report")
def run_report(request: Request, run: str, query: Secrets) -> HTMLResponse:
    """What `turnwright report` writes."""
    store = request.app.state.store
    run_id = store.run(run).id
    html = report(store, run_id, secrets=query.secrets)
    return HTMLResponse(html, headers=attachment(f"report-{run_id}.html"))


def _require_whole(headline: Headline) -> None:
    """For answers that have no place to say what they leave out."""
    if damage := headline.damage:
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

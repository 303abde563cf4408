"""The pages that show stored runs. Starlette calls these plain functions in threads."""

from urllib.parse import urlencode

from attrs import asdict
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from analytics.charts.sections.outcomes import unwon
from turnwright.operations.listing import overview_of_runs
from turnwright.web.dashboards.api import Filters, SessionQuery, open_dashboard
from turnwright.web.dashboards.links import ServiceLinks
from turnwright.web.dashboards.wording import describe_order, describe_selection
from turnwright.web.plumbing.api import Page, Paging, read_query
from turnwright.web.plumbing.pages import page

_RUNS_TO_CHOOSE = 30


def _home(request: Request) -> Response:
    state, paging = request.app.state, read_query(request, Paging)
    runs, total, damage = overview_of_runs(
        state.store, paging.limit, paging.offset, state.live_segments, folded=True
    )
    found = Page(runs, total, paging.limit, paging.offset)
    return page(request, "dashboards/runs.html", runs=found, damage=damage, store=state.store.path)


def _section(request: Request) -> Response:
    section, filters = request.path_params.get("section", "overview"), read_query(request, Filters)
    with open_dashboard(request, request.path_params["run"], filters) as board:
        charts, headline, source = board.charts(section), board.headline(), board.source
    filters = Filters(source.team, source.character)
    query = urlencode(asdict(filters, filter=lambda _, value: value is not None))
    return page(
        request,
        "dashboards/section.html",
        headline=headline,
        section=section,
        charts=charts,
        filters=filters,
        links=ServiceLinks(source.run, query),
        recent=request.app.state.store.runs()[: -_RUNS_TO_CHOOSE - 1 : -1],
    )


def _findings(request: Request) -> Response:
    """A part of the overview, fetched apart since it is slow unless the store's cache has it."""
    with open_dashboard(request, request.path_params["run"]) as board:
        found, links = board.findings(), ServiceLinks(board.source.run, "")
    return page(request, "dashboards/findings.html", findings=found, links=links)


def _sessions(request: Request) -> Response:
    query = read_query(request, SessionQuery)
    with open_dashboard(request, request.path_params["run"]) as board:
        rows, total = board.sessions(query, query.limit, query.offset)
        headline = board.headline()
    return page(
        request,
        "dashboards/sessions.html",
        headline=headline,
        section="sessions",
        sessions=Page(rows, total, query.limit, query.offset),
        selection=query.chosen(),
        words=describe_selection(query, board.source),
        order=describe_order(query),
        unwon=unwon(headline.teams),
        links=ServiceLinks(board.source.run, ""),
    )


routes = [
    Route("/", _home),
    Route("/runs/{run}", _section),
    Route("/runs/{run}/findings", _findings),
    Route("/runs/{run}/sessions", _sessions),
    Route("/runs/{run}/{section}", _section),
]

"""The pages that show stored runs. Starlette calls these plain functions in threads."""

from urllib.parse import quote, urlencode

from attrs import asdict
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from analytics.charts.sections.outcomes import unwon
from analytics.charts.selection import Selection
from turnwright.operations.dashboard import Headline
from turnwright.operations.run_standing import Standing, standing_of
from turnwright.operations.runs_overview import overview_of_runs
from turnwright.web.dashboards import campaign
from turnwright.web.dashboards.api import Filters, SessionQuery, is_campaign, open_dashboard
from turnwright.web.dashboards.links import ServiceLinks
from turnwright.web.dashboards.wording import describe_filters, describe_order, describe_selection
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
    if is_campaign(request, request.path_params["run"]):
        return campaign.section_page(request)
    section, filters = request.path_params.get("section", "overview"), read_query(request, Filters)
    with open_dashboard(request, request.path_params["run"], filters) as board:
        charts, headline, source = board.charts(section), board.headline(), board.source
    filters = Filters(source.team, source.character)
    return page(
        request,
        "dashboards/section.html",
        headline=headline,
        section=section,
        charts=charts,
        filters=filters,
        links=ServiceLinks(source.run, urlencode(_set(filters))),
        standing=_standing(request, headline),
        recent=request.app.state.store.runs()[: -_RUNS_TO_CHOOSE - 1 : -1],
    )


def _findings(request: Request) -> Response:
    """A part of the overview, fetched apart since it is slow unless the store's cache has it."""
    with open_dashboard(request, request.path_params["run"]) as board:
        found, links = board.findings(), ServiceLinks(board.source.run, "")
    return page(request, "dashboards/findings.html", findings=found, links=links)


def _sessions(request: Request) -> Response:
    if is_campaign(request, run := request.path_params["run"]):
        return RedirectResponse(f"/runs/{quote(run)}/evenings#evenings-evenings")
    query = read_query(request, SessionQuery)
    with open_dashboard(request, run, read_query(request, Filters)) as board:
        source = board.source
        filters = Filters(source.team, source.character)
        # A figure's selection has taken the filters into account already.
        selection = query if query.chosen() else _actions_of(filters)
        rows, total = board.sessions(selection, query.limit, query.offset)
        headline = board.headline()
    return page(
        request,
        "dashboards/sessions.html",
        headline=headline,
        section="sessions",
        sessions=Page(rows, total, query.limit, query.offset),
        selection=query.chosen(),
        words=describe_selection(query, source) or describe_filters(source),
        order=describe_order(selection),
        unwon=unwon(headline.teams),
        filters=filters,
        chosen_filters=_set(filters),
        links=ServiceLinks(source.run, urlencode(_set(filters))),
        standing=_standing(request, headline),
    )


def _actions_of(filters: Filters) -> Selection:
    if not _set(filters):
        return Selection()
    return Selection(sort="choice", actor=filters.character, actor_team=filters.team)


def _set(filters: Filters) -> dict[str, str]:
    return asdict(filters, filter=lambda _, value: value is not None)


def _standing(request: Request, headline: Headline) -> Standing | None:
    """A table that is being played has none."""
    run = headline.run
    return standing_of(request.app.state.store, run["run"]) if run["created"] else None


routes = [
    Route("/", _home),
    Route("/runs/{run}", _section),
    Route("/runs/{run}/findings", _findings),
    Route("/runs/{run}/sessions", _sessions),
    *campaign.routes,
    Route("/runs/{run}/{section}", _section),
]

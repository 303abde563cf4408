"""The pages of a run that holds a real table's log."""

from typing import Any
from urllib.parse import urlencode

from attrs import frozen
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from analytics.charts.chart import Behind
from analytics.charts.selection import Count, Name
from analytics.records.selection import MomentSelection
from turnwright.operations.records.dashboard import CampaignDashboard, Moments
from turnwright.web.dashboards.links import ServiceLinks
from turnwright.web.plumbing.api import Limit, Number, api, read_query
from turnwright.web.plumbing.pages import page


@frozen
class CampaignFilters:
    character: Name | None = None
    evening: Count | None = None
    secrets: bool = False


@frozen(kw_only=True)
class MomentQuery(MomentSelection):
    secrets: bool = False
    limit: Limit = 100
    offset: Number = 0


@frozen
class CampaignLinks(ServiceLinks):
    """Once secrets are asked for, every link asks again."""

    secrets: bool = False

    def behind(self, behind: Behind) -> str | None:
        rest = dict(behind) | _asking(self.secrets)
        if "session" in rest:
            return f"/sessions/{rest.pop('session')}?{urlencode(rest)}#at-{rest['seq']}"
        return f"/runs/{rest.pop('run')}/moments?{urlencode(rest)}"

    def onward(self, behind: Behind) -> tuple[str, str]:
        return "Moments", self.behind(behind) or ""


def open_campaign_dashboard(request: Request, run: str) -> CampaignDashboard:
    asked = read_query(request, CampaignFilters)
    store, character, evening = request.app.state.store, asked.character, asked.evening
    return CampaignDashboard(
        store, run, secrets=asked.secrets, character=character, evening=evening
    )


def campaign_page(
    request: Request, board: CampaignDashboard, template: str, section: str, **values: Any
) -> Response:
    """For a template that extends dashboards/campaign/page.html. `section` is its tab."""
    filters = {"character": board.character, "evening": board.evening, **_asking(board.secrets)}
    query = urlencode({key: value for key, value in filters.items() if value is not None})
    # The same page with the switch thrown. A character may be known only to the secrets.
    dropped = ("secrets", "character") if board.secrets else ()
    kept = {key: value for key, value in request.query_params.items() if key not in dropped}
    switched = urlencode(kept | _asking(not board.secrets))
    return page(
        request,
        template,
        headline=board.headline(),
        section=section,
        links=CampaignLinks(board.run.id, query, board.secrets),
        switched=f"{request.url.path}?{switched}".removesuffix("?"),
        **values,
    )


def section_page(request: Request) -> Response:
    section = request.path_params.get("section", "overview")
    board = open_campaign_dashboard(request, request.path_params["run"])
    template, charts = "dashboards/campaign/section.html", board.charts(section)
    return campaign_page(request, board, template, section, charts=charts, filters=board)


def _moments_page(request: Request) -> Response:
    query = read_query(request, MomentQuery)
    board = _whole(request, request.path_params["run"], query)
    return campaign_page(
        request,
        board,
        "dashboards/campaign/moments.html",
        "moments",
        moments=board.moments(query, query.limit, query.offset),
        selection=query.chosen() | _asking(query.secrets),
    )


@api("GET", "/api/runs/{run}/moments")
def run_moments(request: Request, run: str, query: MomentQuery) -> Moments:
    """The moments of an imported log, or those behind a figure, in the order of play.

    The `behind` values of a campaign's charts are queries for this route, unless they name one
    `session` and `seq`.
    """
    return _whole(request, run, query).moments(query, query.limit, query.offset)


def _whole(request: Request, run: str, query: MomentQuery) -> CampaignDashboard:
    return CampaignDashboard(request.app.state.store, run, secrets=query.secrets)


def _asking(secrets: bool) -> dict[str, str]:
    return {"secrets": "true"} if secrets else {}


routes = [Route("/runs/{run}/moments", _moments_page), run_moments]

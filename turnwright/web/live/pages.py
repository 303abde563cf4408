"""The lobby, and the page of a table."""

from starlette.requests import Request
from starlette.responses import Response

from actors.policies.registry import BUILT_IN
from engine.scenario.load import bundled_names
from turnwright.web.plumbing.pages import page


async def lobby_page(request: Request) -> Response:
    tables = [record.summary() for record in request.app.state.host.records()]
    return page(
        request, "live/lobby.html", tables=tables, scenarios=bundled_names(), policies=BUILT_IN
    )


async def table_page(request: Request) -> Response:
    """An empty frame. The token is in the link's fragment, which only the page's script sees."""
    session = request.path_params["session"]
    is_guest = not request.app.state.access.is_operator(request)
    return page(request, "live/table.html", session=session, is_guest=is_guest)

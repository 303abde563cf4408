"""Live tables: their pages, their API and their WebSocket."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from actors.live.host import hosting
from actors.live.limits import MESSAGE_BYTES
from actors.policies.registry import BUILT_IN
from engine.scenario.load import bundled_names
from turnwright.web.live import api
from turnwright.web.live.socket import follow_table
from turnwright.web.plumbing.access import without_operator
from turnwright.web.plumbing.body_limits import with_body_limit, with_room_for_a_scenario
from turnwright.web.plumbing.pages import page
from turnwright.web.viewer.assets import SCRIPTS


async def _lobby(request: Request) -> Response:
    tables = [record.summary() for record in request.app.state.host.records()]
    return page(
        request, "live/lobby.html", tables=tables, scenarios=bundled_names(), policies=BUILT_IN
    )


async def _table(request: Request) -> Response:
    """An empty frame. The token is in the link's fragment, which only the page's script sees."""
    session, is_guest = (
        request.path_params["session"],
        not request.app.state.access.is_operator(request),
    )
    return page(request, "live/table.html", session=session, scripts=SCRIPTS, is_guest=is_guest)


routes: list[BaseRoute] = [
    Route("/tables", _lobby),
    without_operator(Route("/tables/{session}", _table)),
    api.list_tables,
    with_room_for_a_scenario(api.open_table),
    with_room_for_a_scenario(api.table_seating),
    api.close_table,
    without_operator(api.see_table),
    without_operator(api.see_desk),
    without_operator(with_body_limit(api.give_command, MESSAGE_BYTES)),
    without_operator(with_body_limit(api.preview_command, MESSAGE_BYTES)),
    without_operator(WebSocketRoute("/api/tables/{session}/socket", follow_table)),
]


def is_attended(app: Starlette) -> bool:
    """Whether anyone is connected to a table."""
    return bool(app.state.listeners["all"])


@asynccontextmanager
async def lifespan(app: Starlette) -> AsyncIterator[None]:
    """Every live session in the store is resumed before the service answers."""
    async with hosting(app.state.store) as host:
        app.state.host = host
        app.state.live_segments = host.segments
        app.state.listeners = Counter()
        yield

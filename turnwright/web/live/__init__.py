"""Live tables: their pages, their API and their WebSocket."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.routing import BaseRoute, Route, WebSocketRoute

from actors.live.host import hosting
from actors.live.limits import MESSAGE_BYTES
from turnwright.web.live import api, pages
from turnwright.web.live.socket import follow_table
from turnwright.web.plumbing.access import without_operator
from turnwright.web.plumbing.body_limits import with_body_limit, with_room_for_a_scenario

routes: list[BaseRoute] = [
    Route("/tables", pages.lobby_page),
    without_operator(Route("/tables/{session}", pages.table_page)),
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

"""Puts the service together.

Routes find what they share in `request.app.state`:

- `store` and `access`;
- `nursery`, for tasks that last as long as the service;
- `live_segments()`, the public part of each live session, to pass to `Database(extra=...)`.
  It is called from worker threads.
"""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

import trio
from starlette.applications import Starlette
from starlette.middleware import Middleware

from events.store import Store
from turnwright.web import live, site, viewer
from turnwright.web.plumbing.access import Access
from turnwright.web.plumbing.errors import HANDLERS
from turnwright.web.plumbing.guards import Guards


def create_app(store: Store, *, token: str | None = None, hosts: Iterable[str] = ()) -> Starlette:
    """`token` is the operator's, and `hosts` are names to answer to besides localhost."""
    access = Access(token, frozenset(host.lower() for host in hosts))
    routes = [*live.routes, *viewer.routes, *site.routes]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(Guards, access, routes)],
        exception_handlers=HANDLERS,
        lifespan=_lifespan,
    )
    app.state.store = store
    app.state.access = access
    app.state.live_segments = tuple
    return app


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    async with trio.open_nursery() as nursery:
        app.state.nursery = nursery
        async with live.lifespan(app):
            yield
        nursery.cancel_scope.cancel()

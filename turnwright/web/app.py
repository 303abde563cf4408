"""Puts the service together.

Routes find what they share in `request.app.state`:

- `store`, `access`, `jobs`, `estimates` and `slow_work`;
- `deleting`, a lock, so that of two deletes of one run the second finds it gone;
- `nursery`, for tasks that last as long as the service;
- `live_segments()`, the public part of each live session, to pass to `Database(extra=...)`.
  It is called from worker threads.
"""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

import trio
from starlette.applications import Starlette
from starlette.middleware import Middleware

from actors.workers.dispatch import cores
from events.store import Store
from turnwright.web import builder, live, records, saved_work, signing_in, site, stored_runs, viewer
from turnwright.web.dashboards import api, console, pages
from turnwright.web.estimates import routes as estimates
from turnwright.web.estimates.queue import Estimates
from turnwright.web.jobs import routes as jobs
from turnwright.web.jobs.queue import Jobs
from turnwright.web.plumbing.access import Access
from turnwright.web.plumbing.errors import HANDLERS
from turnwright.web.plumbing.guards import Guards
from turnwright.web.plumbing.kept_workers import KeptWorkers
from turnwright.web.plumbing.repeats import Repeats
from turnwright.web.plumbing.slow_work import SlowWork

# Each stays in memory for as long as the service runs.
MOST_KEPT_WORKERS = 4


def create_app(store: Store, *, token: str | None = None, hosts: Iterable[str] = ()) -> Starlette:
    """`token` is the operator's, and `hosts` are names to answer to besides localhost."""
    access = Access(token, frozenset(host.lower() for host in hosts))
    parts = (
        *(live, viewer, builder, saved_work, estimates, stored_runs, records),
        *(pages, api, console, jobs, signing_in, site),
    )
    routes = [route for part in parts for route in part.routes]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(Guards, access, routes)],
        exception_handlers=HANDLERS,
        lifespan=_lifespan,
    )
    app.state.store = store
    app.state.access = access
    app.state.repeats = Repeats()
    app.state.deleting = trio.Lock()
    app.state.live_segments = tuple
    return app


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    async with trio.open_nursery() as nursery:
        app.state.nursery = nursery
        kept = KeptWorkers(min(cores(), MOST_KEPT_WORKERS))
        app.state.jobs = Jobs(app.state.store, nursery, kept, lambda: live.is_attended(app))
        app.state.estimates = Estimates(nursery, kept)
        app.state.slow_work = SlowWork()
        async with live.lifespan(app):
            try:
                yield
            finally:
                # A job's thread cannot be cancelled, so it is asked to stop.
                app.state.jobs.cancel_all()
                app.state.slow_work.close()
                await app.state.estimates.close()
                await kept.close()
        nursery.cancel_scope.cancel()

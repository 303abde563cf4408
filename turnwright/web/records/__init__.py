"""Real tables' own logs: uploading one, its timeline, its checks and its names."""

from starlette.routing import BaseRoute

from engine.records.limits import LOG_BYTES
from turnwright.web.plumbing.body_limits import with_body_limit
from turnwright.web.records import api, pages, uploads

routes: list[BaseRoute] = [
    *pages.routes,
    with_body_limit(uploads.import_log, LOG_BYTES),
    api.session_timeline,
    api.run_disputes,
    api.run_unusual,
    api.run_names,
    api.change_names,
]

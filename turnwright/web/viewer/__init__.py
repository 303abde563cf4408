"""The replay viewer, and audits of uploaded sheets."""

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from engine.limits import SCENARIO_BYTES
from engine.scenario.load import bundled_names
from engine.sheets.limits import MAX_BYTES
from events.command import GM
from turnwright.web.plumbing.access import with_body_limit, without_operator
from turnwright.web.plumbing.pages import page
from turnwright.web.viewer import api, audits, branches
from turnwright.web.viewer.assets import SCRIPTS
from turnwright.web.viewer.sources import SPECTATOR, find_source


async def _session(request: Request) -> Response:
    source = await find_source(request, request.path_params["session"], None)
    if source.about["live"]:
        return RedirectResponse(f"/tables/{source.about['session']}", 303)
    rules = source.replay.rules
    viewers = [GM, *rules.sheets, SPECTATOR] if rules.hides_sheets else [GM]
    return page(
        request, "viewer/session.html", about=source.about, viewers=viewers, scripts=SCRIPTS
    )


async def _audit(request: Request) -> Response:
    return page(request, "viewer/audit.html", scenarios=bundled_names())


routes: list[BaseRoute] = [
    Route("/sessions/{session}", _session),
    Route("/audit", _audit),
    with_body_limit(audits.audit_sheet, MAX_BYTES + SCENARIO_BYTES + 10_000),
    api.session_html,
    branches.session_alternatives,
    branches.branch_session,
    # A table's own tokens open these too, and `find_source` checks both kinds.
    without_operator(api.session_state),
    without_operator(api.session_film),
    without_operator(api.session_explanation),
    without_operator(api.session_log),
]

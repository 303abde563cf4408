"""The replay viewer, and audits of uploaded sheets."""

import trio
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from engine.kernel.viewers import file_warning, viewer_word, whose_view
from engine.records.table_logs.limits import MAX_BYTES
from engine.scenario.load import bundled_names
from turnwright.operations.records.stored import is_record
from turnwright.web.plumbing.access import without_operator
from turnwright.web.plumbing.body_limits import with_room_for_a_scenario
from turnwright.web.plumbing.pages import page
from turnwright.web.records.pages import timeline_page
from turnwright.web.viewer import api, audits, branches
from turnwright.web.viewer.assets import SCRIPTS
from turnwright.web.viewer.identity import host_of
from turnwright.web.viewer.sources import find_source, viewers_on_offer


async def _session(request: Request) -> Response:
    session = request.path_params["session"]
    if table := host_of(request).table(session):
        await table.record.settled()
        if not table.record.ended:
            return RedirectResponse(f"/tables/{table.record.session}", 303)
    elif await trio.to_thread.run_sync(is_record, request.app.state.store, session):
        return await trio.to_thread.run_sync(timeline_page, request, session)
    source = await find_source(request, session)
    viewer = source.about["viewer"]
    return page(
        request,
        "viewer/session.html",
        about=source.about,
        seen_as=viewer_word(viewer),
        whose_view=whose_view(viewer),
        warning=file_warning(viewer),
        viewers=await trio.to_thread.run_sync(viewers_on_offer, source.replay, viewer),
        scripts=SCRIPTS,
    )


async def _audit(request: Request) -> Response:
    return page(request, "viewer/audit.html", scenarios=bundled_names())


routes: list[BaseRoute] = [
    Route("/sessions/{session}", _session),
    Route("/audit", _audit),
    with_room_for_a_scenario(audits.audit_sheet, more_bytes=MAX_BYTES),
    with_room_for_a_scenario(audits.audit_choices),
    with_room_for_a_scenario(audits.settle_action),
    audits.audit_template,
    api.session_html,
    branches.session_alternatives,
    branches.branch_session,
    # A table's own tokens open these too, and `find_source` checks both kinds.
    without_operator(api.session_state),
    without_operator(api.session_film),
    without_operator(api.session_explanation),
    without_operator(api.session_log),
]

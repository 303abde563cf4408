"""The page of a session, and the page that audits one."""

import trio
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from engine.kernel.viewers import file_warning, viewer_word, whose_view
from engine.scenario.load import bundled_names
from turnwright.operations.records.stored import is_record
from turnwright.web.plumbing.pages import page
from turnwright.web.plumbing.table_access import host_of
from turnwright.web.records.pages import timeline_page
from turnwright.web.viewer.sources import find_source, viewers_on_offer


async def session_page(request: Request) -> Response:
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
    )


async def audit_page(request: Request) -> Response:
    return page(request, "viewer/audit.html", scenarios=bundled_names())

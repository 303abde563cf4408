"""The replay viewer, and audits of uploaded sheets."""

from starlette.routing import BaseRoute, Route

from engine.records.table_logs.limits import MAX_BYTES
from turnwright.web.plumbing.access import without_operator
from turnwright.web.plumbing.body_limits import with_room_for_a_scenario
from turnwright.web.viewer import api, audits, branches, pages

routes: list[BaseRoute] = [
    Route("/sessions/{session}", pages.session_page),
    Route("/audit", pages.audit_page),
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

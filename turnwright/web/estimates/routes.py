"""Estimates over HTTP, and the page that shows one of their sessions."""

from typing import Annotated

import trio
from attrs import field, frozen
from msgspec import Meta
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from actors.policies.registry import make_policies
from engine.scenario.load import load_text
from events.store import Segment, Store
from events.store.saved import NAME_CHARACTERS
from turnwright.operations.estimate import Estimate, Figures, session_in
from turnwright.web.estimates.queue import MOST_SESSIONS, Estimates, Status, Watched
from turnwright.web.plumbing.api import api
from turnwright.web.plumbing.body_limits import with_room_for_a_scenario
from turnwright.web.plumbing.errors import HttpError
from turnwright.web.plumbing.pages import script_hash, scripts_in
from turnwright.web.plumbing.sent_scenarios import SentFiles, sent_files
from turnwright.web.plumbing.slow_work import in_own_process
from turnwright.web.viewer.standalone import standalone


@frozen
class EstimateRequest:
    text: str
    files: SentFiles = field(factory=dict)
    name: Annotated[str, Meta(min_length=1, max_length=NAME_CHARACTERS)] = "scenario"
    sessions: Annotated[int, Meta(ge=1, le=MOST_SESSIONS)] = MOST_SESSIONS


@frozen
class EstimateSoFar:
    status: Status
    figures: Figures
    error: str | None


def _estimates(request: Request) -> Estimates:
    estimates: Estimates = request.app.state.estimates
    return estimates


def _so_far(watched: Watched) -> EstimateSoFar:
    return EstimateSoFar(watched.status, watched.estimate.figures, watched.error)


def _prepared(store: Store, asked: EstimateRequest) -> Estimate:
    rules = load_text(asked.text, "scenario", files=sent_files(store, asked.files))
    make_policies(rules)  # With no bots to give it, this refuses any that is not built in.
    rules.name = asked.name
    return Estimate(store, rules)


@api("PUT", "/api/estimates/{page}")
async def start_estimate(request: Request, page: str, body: EstimateRequest) -> EstimateSoFar:
    """Estimate a scenario, and store nothing. `page` is any id of yours, and has one estimate."""
    estimate = await trio.to_thread.run_sync(_prepared, request.app.state.store, body)
    return _so_far(_estimates(request).start(page, estimate, body.sessions))


@api("GET", "/api/estimates/{page}")
async def see_estimate(request: Request, page: str) -> EstimateSoFar:
    """The figures so far. An estimate that nobody asks after for 10 seconds is cancelled."""
    return _so_far(_estimates(request).find(page))


@api("DELETE", "/api/estimates/{page}")
async def cancel_estimate(request: Request, page: str) -> EstimateSoFar:
    """Cancel an estimate."""
    watched = _estimates(request).find(page)
    watched.cancel()
    return _so_far(watched)


def _replay(segment: Segment, index: int, name: str) -> bytes:
    return standalone(session_in(segment, index, name), alone=True)


async def _watch(request: Request) -> Response:
    """The viewer's single file, whose own script is the only one that may run."""
    index = request.path_params["index"]
    estimate = _estimates(request).find(request.path_params["page"]).estimate
    if not (segment := estimate.segment_with(index)):
        raise HttpError(404, "The estimate no longer has that session. Choose one in the builder.")
    html = await in_own_process(request, _replay, segment, index, estimate.rules.name)
    scripts = " ".join(f"'sha256-{script_hash(each)}'" for each in scripts_in(html))
    policy = (
        f"default-src 'none'; script-src {scripts}; style-src 'unsafe-inline'; img-src data:; "
        "form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
    )
    return HTMLResponse(html, headers={"Content-Security-Policy": policy})


routes = [
    Route("/estimates/{page}/{index:int}", _watch),
    *(with_room_for_a_scenario(start_estimate), see_estimate, cancel_estimate),
]

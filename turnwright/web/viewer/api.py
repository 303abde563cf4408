"""One session over HTTP: its state, its frames, its explanations and its log."""

from functools import wraps
from typing import Annotated, Any

import msgspec
import trio
from attrs import frozen
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from engine.explain import explain, select_steps
from engine.kernel.evolve.misfits import MISFITS
from engine.kernel.knowledge import snapshot
from engine.kernel.replay import fold
from engine.kernel.viewers import file_name, viewer_word
from events.command import GM
from events.errors import LogError
from events.logfile import export_log
from turnwright.operations.exchange import export_session
from turnwright.operations.exported_views import export_view
from turnwright.operations.replay import seq_after
from turnwright.web.plumbing.api import Handler, Number, api, asked_viewer, attachment
from turnwright.web.plumbing.errors import HttpError
from turnwright.web.plumbing.slow_work import in_own_process
from turnwright.web.viewer.replay_frames import FrameReader, Frames
from turnwright.web.viewer.sources import SessionSource, find_source, load_ended
from turnwright.web.viewer.standalone import standalone


class ViewerQuery(msgspec.Struct):
    """`as` is a character, "GM" or "spectator". Empty, repeated or unknown, it is refused."""

    viewer: Annotated[str, msgspec.Meta(max_length=200)] | None = msgspec.field(
        default=None, name="as"
    )


class Place(ViewerQuery):
    """After a turn, or after an event. With neither, the end."""

    turn: Number | None = None
    seq: Number | None = None


class FrameRange(ViewerQuery):
    since: Number = 0
    limit: Annotated[int, msgspec.Meta(ge=1, le=2000)] = 1000


@frozen
class SessionFrames:
    about: dict[str, Any]
    setting: dict[str, Any]
    # The route and this key have the names that 1.0 gave them.
    film: Frames


class LogResponse(Response):
    media_type = "application/x-ndjson"


def _from_source(handler: Handler) -> Handler:
    """The handler is given the session that its address names, and runs in a thread."""

    @wraps(handler)
    async def answer(request: Request, session: str, query: ViewerQuery) -> Any:
        source = await find_source(request, session)
        try:
            return await trio.to_thread.run_sync(handler, request, source, query)
        except MISFITS as error:
            raise LogError(f"The log does not fit its own scenario: {error}") from None

    return answer


def _last_seq(source: SessionSource, place: Place) -> int:
    seq = seq_after(source.replay, place.turn, place.seq)
    return len(source.replay.events) - 1 if seq is None else seq


@api("GET", "/api/sessions/{session}")
@_from_source
def session_state(request: Request, source: SessionSource, query: Place) -> dict[str, Any]:
    """How things stand at some point of a session."""
    state = source.replay.state(_last_seq(source, query))
    seen = snapshot(state, source.eyes(state))
    return {**source.about, "events": len(source.replay.events), "state": seen}


@api("GET", "/api/sessions/{session}/film")
@_from_source
def session_film(request: Request, source: SessionSource, query: FrameRange) -> SessionFrames:
    """Up to `limit` events from `since` on, each with its sentence and what it changed."""
    rules, events = source.replay.rules, source.replay.events
    reader = FrameReader(rules, events, source.eyes, query.since)
    frames = reader.read(query.limit)
    return SessionFrames(source.about, reader.setting(), frames)


@api("GET", "/api/sessions/{session}/explanation")
@_from_source
def session_explanation(
    request: Request, source: SessionSource, query: Place
) -> list[dict[str, Any]]:
    """The actions of a turn, or the action of an event: conditions, dice, changes and rules."""
    replay, last = source.replay, _last_seq(source, query)
    steps = select_steps(replay, turn=query.turn, seq=last if query.turn is None else None)
    return explain(replay, steps, source.eyes(fold(replay.rules, replay.events[: steps[0].seq])))


@api("GET", "/api/sessions/{session}/log")
@_from_source
def session_log(request: Request, source: SessionSource, query: ViewerQuery) -> LogResponse:
    """The session as `turnwright export` writes it. A live one's whole log needs the GM's token."""
    about, viewer = source.about, source.about["viewer"]
    if viewer != GM and asked_viewer(request) is None:
        raise HttpError(403, "A log holds every secret, so it needs the GM's token.")
    if viewer != GM:
        data = export_view(about["session"], source.replay, viewer)
    elif about["live"]:
        kept = {key: about[key] for key in ("session", "scenario", "source")}
        data = export_log(source.log, kept)
    else:
        data = export_session(request.app.state.store, about["session"])
    return LogResponse(data, headers=attachment(file_name(about["session"], viewer, ".jsonl")))


class PageQuery(ViewerQuery):
    """The page opens at the event `seq`."""

    seq: Number | None = None


@api("GET", "/api/sessions/{session}/html")
async def session_html(request: Request, session: str, query: PageQuery) -> HTMLResponse:
    """The viewer as one file, as `turnwright replay --html` writes it."""
    stored = await trio.to_thread.run_sync(load_ended, request, session)
    viewer = (await find_source(request, stored.id)).about["viewer"]
    html = await in_own_process(request, standalone, stored, viewer_word(viewer), query.seq)
    return HTMLResponse(html, headers=attachment(file_name(stored.id, viewer, ".html")))

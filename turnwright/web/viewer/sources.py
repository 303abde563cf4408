"""Finds the log that a request is about, and through whose eyes it may be shown."""

from functools import partial
from typing import Any

import trio
from attrs import frozen
from starlette.requests import Request

from actors.live.record import Record
from actors.live.seats import Seat
from engine.audit.commands import known_name
from engine.replay import Replay
from engine.rulebook import Rulebook
from events.command import GM
from events.log import Log, record
from events.store import StoredSession
from turnwright.web.plumbing.errors import HttpError
from turnwright.web.viewer.film import Eyes
from turnwright.web.viewer.identity import admit, host_of, table_token

SPECTATOR = "spectator"


@frozen
class Source:
    """`about` describes the session to whoever may see it, and `sees_all` is true for a GM."""

    about: dict[str, Any]
    log: Log
    replay: Replay
    eyes: Eyes
    sees_all: bool


async def find_source(request: Request, session: str, viewer: str | None) -> Source:
    """A stored session is open to the operator. A live one shows what the token may see."""
    token = table_token(request)
    if token is not None or host_of(request).table(session):
        live, seat = await admit(request, session, token)
        if token is not None or not live.ended:
            eyes = _seat_eyes(live, seat, viewer)
            sees_all = seat.kind == "gm" and viewer in (None, GM)
            return await trio.to_thread.run_sync(_live_source, live, eyes, sees_all)
    request.app.state.access.require_operator(request)
    store = request.app.state.store
    return await trio.to_thread.run_sync(lambda: stored_source(store.load(session), viewer))


def stored_source(stored: StoredSession, viewer: str | None) -> Source:
    replay, details = Replay(stored.log), stored.run.details
    name = read_viewer(replay.rules, viewer or GM)
    # A violation's words may tell of anyone's sheet.
    unsaid = {"message": None} if name != GM and replay.rules.hides_sheets else {}
    about = {
        "session": stored.id,
        "run": stored.run.id,
        "source": stored.run.source,
        "scenario": stored.run.scenario,
        "parent": stored.parent,
        "parent_seq": stored.parent_seq,
        "violations": [each | unsaid for each in details.get("violations", [])],
        "live": False,
    }
    return Source(about, stored.log, replay, lambda state: name, name == GM)


def read_viewer(rules: Rulebook, viewer: str) -> str | None:
    if viewer == SPECTATOR and viewer not in rules.sheets:
        return None
    return known_name(viewer, [*rules.sheets, GM], "character")


def _seat_eyes(live: Record, seat: Seat, viewer: str | None) -> Eyes:
    if viewer is None:
        return partial(live.charter.viewer, seat)
    name = read_viewer(live.rules, viewer)
    if name is not None and seat.kind != "gm":
        message = "At a live table only the GM's token can choose whose eyes to look through."
        raise HttpError(403, message, code="not_yours")
    return lambda state: name


def _live_source(live: Record, eyes: Eyes, sees_all: bool) -> Source:
    log = record(live.header, list(live.events))
    about = {
        "session": live.session,
        "source": "live",
        "scenario": live.charter.scenario,
        "violations": [],
        "live": not live.ended,
    }
    return Source(about, log, Replay(log), eyes, sees_all)

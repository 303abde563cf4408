"""Finds the log that a request is about, and through whose eyes it may be shown."""

from functools import partial
from typing import Any

import trio
from attrs import frozen
from starlette.requests import Request

from actors.live.record import TableRecord
from actors.live.seats import Seat
from engine.kernel.acquaintance import met
from engine.kernel.knowledge import keeps_secrets
from engine.kernel.replay import Replay
from engine.kernel.rulebook import Rulebook
from engine.kernel.viewers import SPECTATOR, read_viewer, viewer_word
from events.command import GM
from events.kinds.table import Asked
from events.log import Log, record
from events.store import Store, StoredSession
from turnwright.web.plumbing.api import asked_viewer
from turnwright.web.plumbing.errors import HttpError
from turnwright.web.plumbing.table_access import admit, host_of, table_token
from turnwright.web.viewer.replay_frames import Eyes

# The rest of a violation is the GM's wording, which may tell of anyone's sheet.
_OPEN_IN_A_VIOLATION = ("line", "seq", "rule", "applied", "follows")


@frozen
class SessionSource:
    """`about` describes the session to whoever may see it. Its `viewer` is who that is, by now."""

    about: dict[str, Any]
    log: Log
    replay: Replay
    eyes: Eyes


async def find_source(request: Request, session: str) -> SessionSource:
    """A stored session is open to the operator. A live one shows what the token may see."""
    token, asked = table_token(request), asked_viewer(request)
    if token is not None or host_of(request).table(session):
        live, seat = await admit(request, session, token)
        if token is not None or not live.ended:
            return await trio.to_thread.run_sync(_live_source, live, seat, asked)
    request.app.state.access.require_operator(request)
    store = request.app.state.store
    return await trio.to_thread.run_sync(lambda: _stored_source(store.load(session), asked or GM))


def load_ended(request: Request, session: str) -> StoredSession:
    if host_of(request).table(session):
        raise HttpError(409, "That has to wait until the session has ended.", code="still_live")
    store: Store = request.app.state.store
    return store.load(session)


def _stored_source(stored: StoredSession, asked: str) -> SessionSource:
    replay = Replay(stored.log)
    viewer = read_viewer(replay, asked)
    about = about_stored(stored, replay.rules, viewer)
    return SessionSource(about, stored.log, replay, lambda state: viewer)


def about_stored(stored: StoredSession, rules: Rulebook, viewer: str | None) -> dict[str, Any]:
    found = stored.run.details if stored.run.source == "audit" else {}
    violations, notes = found.get("violations", []), found.get("notes", [])
    notes = [*found.get("not_checked", ()), *notes]
    if viewer != GM and keeps_secrets(rules):
        violations = [
            {key: value if key in _OPEN_IN_A_VIOLATION else None for key, value in each.items()}
            for each in violations
        ]
        notes = ["The audit's notes to the GM are hidden from this view."] if notes else []
    return {
        "session": stored.id,
        "run": stored.run.id,
        "source": stored.run.source,
        "scenario": stored.run.scenario,
        "parent": stored.parent,
        "parent_seq": stored.parent_seq,
        "violations": violations,
        "notes": notes,
        "verdict": found.get("verdict"),
        "live": False,
        "viewer": viewer,
    }


def viewers_on_offer(replay: Replay, viewer: str | None) -> list[str]:
    """What "See it as" lists, on a page that shows that viewer's view."""
    has_notes = any(isinstance(e, Asked) and e.details and e.details.note for e in replay.events)
    if viewer == GM and not (keeps_secrets(replay.rules) or has_notes):
        return [GM]
    names = replay.rules.sheets if viewer == GM else met(replay.state(), viewer)
    return [GM, *map(viewer_word, names), SPECTATOR]


def _live_source(live: TableRecord, seat: Seat, asked: str | None) -> SessionSource:
    log = record(live.header, list(live.events))
    replay = Replay(log)
    eyes = _seat_eyes(live, seat, replay, asked)
    about: dict[str, Any] = {
        "session": live.session,
        "run": None,
        "source": "live",
        "scenario": live.charter.scenario,
        "parent": None,
        "violations": [],
        "live": not live.ended,
        "viewer": eyes(live.state),
    }
    return SessionSource(about, log, replay, eyes)


def _seat_eyes(live: TableRecord, seat: Seat, replay: Replay, asked: str | None) -> Eyes:
    if asked is None:
        return partial(live.charter.viewer, seat)
    # Before the name is read, or the answer would tell who is in the scenario.
    if asked != SPECTATOR and seat.kind != "gm":
        message = "At a live table only the GM's token can choose whose eyes to look through."
        raise HttpError(403, message, code="not_yours")
    viewer = read_viewer(replay, asked)
    return lambda state: viewer

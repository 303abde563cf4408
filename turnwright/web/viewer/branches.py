"""What-ifs over HTTP. Policies may be slow, so each is played in a process of its own."""

from typing import Annotated, Any

import msgspec
import trio
from attrs import frozen
from starlette.requests import Request

from actors.branching import find_point
from actors.live.moves import Move, as_move
from actors.live.workshop import Workshop
from engine.candidates import candidates
from engine.explain import select_steps
from engine.replay import Replay
from engine.state import State
from events.command import GM
from events.errors import TurnwrightError
from events.store import Store
from turnwright.operations.whatif import whatif
from turnwright.web.plumbing.api import api
from turnwright.web.plumbing.errors import HttpError
from turnwright.web.viewer.api import Number
from turnwright.web.viewer.identity import host_of

MOST_AT_ONCE = 2
MOST_PLAYS = 2_000
MOST_SECONDS = 120

_Text = Annotated[str, msgspec.Meta(max_length=2_000)]
_under_way = trio.CapacityLimiter(MOST_AT_ONCE)


@frozen
class Point:
    seq: Number


@frozen
class Alternatives:
    """A branch would part at the event `seq`, and any of `commands` could be given there."""

    seq: int
    commands: list[dict[str, Any]]


@frozen
class Branch(Point):
    """`dice` are written as in a table log, and `set` as for --set. `count` plays both lines."""

    command: Move | None = None
    dice: _Text | None = None
    set: Annotated[tuple[_Text, ...], msgspec.Meta(max_length=50)] = ()
    count: Annotated[int, msgspec.Meta(ge=0, le=MOST_PLAYS)] = 0


@api("GET", "/api/sessions/{session}/alternatives")
def session_alternatives(request: Request, session: str, query: Point) -> Alternatives:
    """What else could have been done in place of the action at an event."""
    replay = Replay(_store_with(request, session).load(session).log)
    point, actor, state = _fork_at(replay, query.seq)
    return Alternatives(point, list(map(as_move, candidates(state, actor))) if actor != GM else [])


def _fork_at(replay: Replay, seq: int) -> tuple[int, str, State]:
    """The event at which a branch would part, who would act, and how things stand."""
    [step] = select_steps(replay, seq=seq)
    point = find_point(replay, max(step.seq, 1))
    state = replay.state(point - 1)
    return point, state.active or GM, state


@api("POST", "/api/sessions/{session}/whatif", status=201)
async def branch_session(request: Request, session: str, body: Branch) -> dict[str, Any]:
    """Branch a stored session with another action, other dice or other options."""
    store = _store_with(request, session)
    stored = await trio.to_thread.run_sync(store.load, session)
    if not _under_way.available_tokens:
        raise HttpError(429, "Other what-ifs are being played. Try again soon.", code="busy")
    async with _under_way:
        workshop = Workshop(1)
        try:
            played = workshop.submit(_branch, store, stored.id, body)
            with trio.move_on_after(MOST_SECONDS):
                return await trio.to_thread.run_sync(played.result, abandon_on_cancel=True)
        finally:
            workshop.close()
    raise TurnwrightError(
        f"That took over {MOST_SECONDS} seconds. Ask for fewer plays, or use 'turnwright whatif'."
    )


def _store_with(request: Request, session: str) -> Store:
    if host_of(request).table(session):
        raise HttpError(409, "A session can be branched once it has ended.", code="still_live")
    store: Store = request.app.state.store
    return store


def _branch(store: Store, session: str, asked: Branch) -> dict[str, Any]:
    try:
        point, actor, _ = _fork_at(Replay(store.load(session).log), asked.seq)
        return whatif(
            store,
            session,
            seq=point,
            command=asked.command.command(actor) if asked.command else None,
            dice=asked.dice or None,
            overrides=asked.set,
            count=asked.count,
        )
    except TurnwrightError as error:
        # Not every kind of error survives pickling.
        raise TurnwrightError(str(error)) from None

"""What-ifs over HTTP."""

from typing import Annotated, Any

import msgspec
import trio
from attrs import frozen
from starlette.requests import Request

from actors.branching import find_point
from actors.live.moves import Move, as_move
from engine.candidates import candidates
from engine.explain import select_steps
from engine.replay import Replay
from engine.state import State
from events.command import GM
from events.store import Store, StoredSession
from turnwright.operations.whatif import whatif
from turnwright.web.plumbing.api import api
from turnwright.web.viewer.api import Number
from turnwright.web.viewer.elsewhere import elsewhere, load_ended

MOST_PLAYS = 2_000

_Text = Annotated[str, msgspec.Meta(max_length=2_000)]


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
    replay = Replay(load_ended(request, session).log)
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
    stored = await trio.to_thread.run_sync(load_ended, request, session)
    return await elsewhere(_branch, request.app.state.store, stored, body)


def _branch(store: Store, stored: StoredSession, asked: Branch) -> dict[str, Any]:
    point, actor, _ = _fork_at(Replay(stored.log), asked.seq)
    return whatif(
        store,
        stored.id,
        seq=point,
        command=asked.command.command(actor) if asked.command else None,
        dice=asked.dice or None,
        overrides=asked.set,
        count=asked.count,
    )

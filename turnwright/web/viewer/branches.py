"""What-ifs over HTTP."""

from typing import Annotated, Any

import msgspec
import trio
from attrs import frozen
from starlette.requests import Request

from actors.branching.logged_inputs import before, faults_of, find_point
from actors.live.choices import shortlist
from actors.live.moves import Move, as_move
from engine.explain import select_steps
from engine.kernel.candidates import candidates
from engine.kernel.replay import Replay
from engine.kernel.state import State
from engine.kernel.viewers import read_viewer
from events.command import GM
from events.store import Store, StoredSession
from turnwright.operations.whatif import whatif
from turnwright.operations.whatif.audience import Audience
from turnwright.operations.whatif.option_words import OptionOnOffer, options_on_offer
from turnwright.web.plumbing.api import Number, api, asked_viewer
from turnwright.web.plumbing.slow_work import in_own_process
from turnwright.web.viewer.api import ViewerQuery
from turnwright.web.viewer.sources import load_ended

MOST_PLAYS = 2_000

_Text = Annotated[str, msgspec.Meta(max_length=2_000)]


class BranchPoint(ViewerQuery, kw_only=True):
    seq: Number


@frozen
class Alternatives:
    """A branch would part at the event `seq`, and any of `commands` could be given there.

    `hidden`: the viewer may not choose for whoever acts. `violation`: the row breaks a rule.
    `options` are the game's, as they stand there.
    """

    seq: int
    commands: list[dict[str, Any]]
    hidden: bool
    violation: bool
    options: list[OptionOnOffer]


@frozen
class BranchRequest:
    """`dice` are written as in a table log, and `set` as for --set. `count` plays both lines.

    `by_the_rules` sets the table's version of a violation against the rules'.
    """

    seq: Number
    command: Move | None = None
    dice: _Text | None = None
    set: Annotated[tuple[_Text, ...], msgspec.Meta(max_length=50)] = ()
    count: Annotated[int, msgspec.Meta(ge=0, le=MOST_PLAYS)] | None = None
    by_the_rules: bool = False


@api("GET", "/api/sessions/{session}/alternatives")
def session_alternatives(request: Request, session: str, query: BranchPoint) -> Alternatives:
    """What else could have been done in place of the action at an event."""
    replay = Replay(load_ended(request, session).log)
    viewer = read_viewer(replay, asked_viewer(request) or GM)
    point, actor, state = _fork_at(replay, query.seq)
    is_open = Audience(replay.rules, viewer).may_choose_for(state, actor)
    listing = candidates if viewer == GM else shortlist
    commands = listing(state, actor) if is_open and actor != GM else []
    is_violation = bool(faults_of(replay.events, point))
    moves, options = list(map(as_move, commands)), options_on_offer(state.rules)
    return Alternatives(point, moves, not is_open, is_violation, options)


def _fork_at(replay: Replay, seq: int) -> tuple[int, str, State]:
    """The event at which a branch would part, who would act, and how things stand."""
    [step] = select_steps(replay, seq=seq)
    point = find_point(replay, step.seq)
    state = before(replay, point).state
    return point, state.decider or GM, state


@api("POST", "/api/sessions/{session}/whatif", status=201)
async def branch_session(
    request: Request, session: str, query: ViewerQuery, body: BranchRequest
) -> dict[str, Any]:
    """Branch a stored session with another action, other dice or other options."""
    viewer = asked_viewer(request) or GM
    stored = await trio.to_thread.run_sync(load_ended, request, session)
    return await in_own_process(request, _branch, request.app.state.store, stored, body, viewer)


def _branch(
    store: Store, stored: StoredSession, asked: BranchRequest, viewer: str
) -> dict[str, Any]:
    point, actor, _ = _fork_at(Replay(stored.log), asked.seq)
    return whatif(
        store,
        stored.id,
        seq=point,
        command=asked.command.command(actor) if asked.command else None,
        dice=asked.dice or None,
        overrides=asked.set,
        count=asked.count,
        by_the_rules=asked.by_the_rules,
        viewer=viewer,
    )

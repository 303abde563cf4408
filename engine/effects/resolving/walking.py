"""A move that rules may break into, as it leaves or enters someone's reach or a piece of ground."""

from typing import NamedTuple

from engine.board.grid import Grid
from engine.effects.language.triggers import REACH_TRIGGERS
from engine.effects.program import Listener
from engine.effects.resolving.frames import AnyFrame, Emit, Scope, StepIn, Tidy, Walk
from engine.effects.resolving.passives import step_cost
from engine.effects.resolving.precedence import hearing
from engine.effects.resolving.stack import Stack, steps
from engine.effects.resolving.values import EXTRA_MOVEMENT, MOVED, is_of_side
from engine.effects.resolving.zones import zones_of, zones_on
from engine.kernel.numbers import change
from engine.kernel.state import Character
from engine.mechanics import space
from events.event import Event, Point
from events.kinds.combat import Moved
from events.kinds.effects import Prevented

SPLIT_RULE = "core.split_movement"
_ON_THE_WAY = (*REACH_TRIGGERS, "enters ground", "moving")


class _Watcher(NamedTuple):
    """One whose clause hears of those who cross the edge of their reach."""

    listener: Listener
    owner: Character
    reach: int


def walk_for(stack: Stack, move: Moved, then: list[Event], scope: Scope) -> Walk:
    state, mover = stack.state, stack.state.characters[move.actor]
    is_watched = zones_of(state) or not stack.program.on.keys().isdisjoint(_ON_THE_WAY)
    route = space.route(state, mover, move.to) if is_watched and move.amount else []
    scope, cost = Scope(mover.name, chain=scope.chain), step_cost(state, mover)
    return Walk(move, scope, [mover.spot, *route], then, step_cost=cost)


def catch_up(stack: Stack, scope: Scope) -> list[Event]:
    """A mover stops on the way only if a rule goes off there, so no offer betrays itself."""
    walk = None if scope.pending is None else stack.frames[scope.pending]
    if not isinstance(walk, Walk) or scope.at is None:
        return []
    assert isinstance(walk.move, Moved)
    mover = stack.state.characters[walk.move.actor]
    # A ruling may have taken the mover elsewhere while play waited.
    if mover.at == scope.at or mover.at not in walk.route:
        return []
    board = stack.state.rules.board.for_size(mover.sheet.size)
    length = board.distance(mover.spot, scope.at)
    if isinstance(board, Grid):
        length = (
            sum(map(board.cost_of, walk.route[1 : walk.route.index(scope.at) + 1])) - walk.walked
        )
    length = max(min(length, walk.move.amount - walk.walked), 0)
    walk.walked += length
    return [Moved(mover.name, scope.at, length, walk.move.rule)]


@steps(Walk)
def _walk(stack: Stack, walk: Walk) -> list[Event]:
    state, move = stack.state, walk.move
    assert isinstance(move, Moved)
    mover, cancel = state.characters[move.actor], walk.cancelled_by()
    if walk.passed:
        is_held = mover.down or not stack.program.full_speed(state, mover)
        is_held = is_held or step_cost(state, mover) > walk.step_cost
        if cancel or is_held or mover.at not in walk.route or _is_taken(stack, mover, move.to):
            stopped: list[Event] = [Prevented(mover.name, "move", cancel.rule)] if cancel else []
            return stopped + _step_aside(stack, mover, move) + _tally(stack, walk, walk.walked)
    place, is_on_its_way = len(stack.frames), walk.passed + 1 < len(walk.route)
    watchers = {each: _watchers(stack, mover, each) for each in REACH_TRIGGERS if is_on_its_way}
    while walk.passed + 1 < len(walk.route):
        here, there = walk.route[walk.passed : walk.passed + 2]
        walk.passed += 1
        scope, frames = walk.scope.but(pending=place), list[AnyFrame]()
        seen = scope.but(source=mover.name, target=mover.name)
        frames += stack.firing(seen.but(at=here), ("moving", mover.name)) * (walk.passed == 1)
        frames += _crossings(stack, mover, watchers, (here, there), scope)
        if frames := frames + stack.firing(seen.but(at=there), ("moving", mover.name)):
            stack.push(*frames, walk)
            return []
    about = walk.scope.but(source=mover.name, target=mover.name).knowing(steps=move.amount)
    moved = stack.firing(about, ("moved", mover.name if move.amount else None))
    stack.push(*(Emit(event, walk.scope) for event in walk.then), *moved)
    rest = Moved(mover.name, move.to, move.amount - walk.walked, move.rule)
    is_there = walk.walked and mover.at == move.to
    return [*([] if is_there else [rest]), *_tally(stack, walk, move.amount)]


def _tally(stack: Stack, walk: Walk, length: int) -> list[Event]:
    if not stack.program.counts_steps:
        return []
    mover = stack.state.characters[walk.scope.me]
    surcharge = length * (walk.step_cost - 1) * stack.program.game.split_movement
    return [
        *change(mover, MOVED, mover.get(MOVED) + length, SPLIT_RULE),
        *change(mover, EXTRA_MOVEMENT, mover.get(EXTRA_MOVEMENT) - surcharge, SPLIT_RULE),
    ]


def _is_taken(stack: Stack, mover: Character, spot: Point) -> bool:
    return space.free_spot_near(stack.state, spot, mover.sheet.size, mover) != spot


def _step_aside(stack: Stack, mover: Character, move: Moved) -> list[Event]:
    """Whoever is stopped while passing through a friend takes the nearest free spot."""
    if mover.down or not _is_taken(stack, mover, mover.spot):
        return []
    spot = space.free_spot_near(stack.state, mover.spot, mover.sheet.size, mover)
    return [Moved(mover.name, spot, 0, move.rule)] if spot else []


def _watchers(stack: Stack, mover: Character, trigger: str) -> list[_Watcher]:
    state, watchers = stack.state, []
    for listener in stack.program.on.get(trigger, ()):
        side = "enemy" if listener.clause.whose == "mine" else listener.clause.whose
        watchers += [
            _Watcher(listener, owner, reach)
            for owner in state.on_board
            if owner is not mover
            and is_of_side(owner, mover, side)
            and listener.holds_for(owner)
            and (reach := stack.program.reach_of(state, listener, owner))
        ]
    return watchers


def _crossings(
    stack: Stack,
    mover: Character,
    watchers: dict[str, list[_Watcher]],
    step: tuple[Point, Point],
    scope: Scope,
) -> list[AnyFrame]:
    """A reach is left from the last spot inside it, and entered at the first."""
    state, frames, (here, there) = stack.state, list[AnyFrame](), step
    for trigger, inside, outside in (("leaves reach", here, there), ("enters reach", there, here)):
        heard = [
            (listener, scope.but(me=owner.name, source=owner.name, target=mover.name, at=inside))
            for listener, owner, reach in watchers[trigger]
            if space.reaches_from(state, mover, inside, owner, reach)
            and not space.reaches_from(state, mover, outside, owner, reach)
        ]
        frames += hearing(stack, trigger, heard) if heard else ()
    if (
        zones_of(state)
        and zones_on(state, mover, here).keys() != zones_on(state, mover, there).keys()
    ):
        frames.append(StepIn(scope.but(at=there)))
    return frames + grounds_entered(stack, mover, here, there, scope.but(at=there))


@steps(StepIn)
def _step_in(stack: Stack, frame: StepIn) -> list[Event]:
    assert frame.scope.pending is not None
    walk = stack.frames[frame.scope.pending]
    if (
        not isinstance(walk, Walk)
        or walk.cancelled_by()
        or stack.state.characters[walk.scope.me].down
    ):
        return []
    stack.push(Tidy())
    return catch_up(stack, frame.scope)


def grounds_entered(
    stack: Stack, mover: Character, here: Point, there: Point, scope: Scope
) -> list[AnyFrame]:
    if "enters ground" not in stack.program.on:
        return []
    before, name = space.grounds_at(stack.state, mover, here), mover.name
    about = scope.but(me=name, source=name, target=name)
    return [
        frame
        for ground in sorted(space.grounds_at(stack.state, mover, there))
        if ground not in before
        for frame in stack.firing(about.knowing(ground=ground), ("enters ground", name))
    ]

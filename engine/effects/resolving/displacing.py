"""Pushes, pulls, free moves and teleports. Only a move can provoke, and all end in any hazard."""

from typing import Literal

from engine.board.base import inside
from engine.effects.language import effects
from engine.effects.resolving.amounts import amount
from engine.effects.resolving.frames import Emit, Perform, Scope
from engine.effects.resolving.lasting import immunity
from engine.effects.resolving.performing import anchor_of, owner_of, passes_over, performs
from engine.effects.resolving.stack import Stack
from engine.effects.resolving.walking import grounds_entered, walk_for
from engine.effects.resolving.zones import zones_of
from engine.kernel.evolve import evolves, put_at
from engine.kernel.numbers import hurt
from engine.kernel.state import Character, State
from engine.mechanics import lingering, space
from events.event import Event, Point
from events.kinds.combat import Moved
from events.kinds.effects import Displaced, Prevented

Manner = Literal["push", "pull", "move", "teleport"]


@evolves(Displaced)
def _displaced(state: State, event: Displaced) -> None:
    put_at(state, state.characters[event.target], event.to)


def _put(stack: Stack, scope: Scope, mover: Character, to: Point, manner: Manner) -> list[Event]:
    state = stack.state
    length = state.rules.board.distance(mover.spot, to)
    if length:
        burns: list[Event] = [
            hurt(None, mover, ((name, hazard.damage),), lingering.RULE)
            for name, hazard in sorted(lingering.dangers(state, mover).items())
            if inside(to, hazard.area) and not inside(mover.spot, hazard.area)
        ]
        anew = Scope(mover.name, chain=scope.chain)
        entered = grounds_entered(stack, mover, mover.spot, to, anew)
        doer = owner_of(stack, scope).name if manner in ("move", "teleport") else scope.me
        about = anew.but(source=doer, target=mover.name).knowing(steps=length, manner=manner)
        other = None if doer == mover.name else doer
        heard = stack.firing(about, ("displaced", mover.name), ("displaces", other))
        stack.push(*heard, *(Emit(event, anew) for event in burns), *entered)
    return [Displaced(scope.me, mover.name, to, length, manner, scope.rule)]


def _force(stack: Stack, frame: Perform, how_far: int | str, manner: Manner) -> list[Event]:
    state, [scope], events = stack.state, frame.scopes, list[Event]()
    mover, anchor = state.characters[scope.whom], state.characters[scope.me]
    if passes_over(stack, frame, mover):
        return []
    if mover is anchor or anchor.at is None:
        return stack.idle(scope, f"Nobody else is there to {manner} {mover.name}.")
    if prevented := immunity(stack, mover, manner):
        return prevented
    length = max(amount(stack, how_far, scope, events), 0)
    end = space.slide(state, mover, anchor, length, towards=manner == "pull")
    return events + _put(stack, scope, mover, end, manner)


@performs(effects.Push)
def _push(stack: Stack, frame: Perform, effect: effects.Push) -> list[Event]:
    return _force(stack, frame, effect.push, "push")


@performs(effects.Pull)
def _pull(stack: Stack, frame: Perform, effect: effects.Pull) -> list[Event]:
    return _force(stack, frame, effect.pull, "pull")


@performs(effects.Move)
def _move(stack: Stack, frame: Perform, effect: effects.Move) -> list[Event]:
    [scope], events = frame.scopes, list[Event]()
    me = stack.state.characters[scope.me]
    anchor = anchor_of(stack, scope, effect.towards or effect.away_from or "target")
    if me.down:
        return stack.idle(scope, f"{me.name} is down, and cannot `move`.")
    if anchor is None or anchor is me or anchor.at is None:
        return stack.idle(scope, f"{me.name} has nobody to move towards or away from.")
    length = max(amount(stack, effect.move, scope, events), 0)
    end = space.slide(stack.state, me, anchor, length, towards=effect.away_from is None)
    if end == me.at:
        return events + stack.idle(scope, f"{me.name} can move no further that way.")
    if effect.provokes:
        walk = Moved(me.name, end, stack.state.rules.board.distance(me.spot, end), scope.rule)
        stack.push(walk_for(stack, walk, [], scope))
        return events
    return events + _put(stack, scope, me, end, "move")


def _in_vain(stack: Stack, scope: Scope, why: str) -> list[Event]:
    is_told = stack.state.rules.revision >= 3
    return (
        [Prevented(scope.me, "effect", scope.rule, f"{scope.me} cannot teleport. {why}")]
        if is_told
        else []
    )


def spot_beside(state: State, me: Character, other: Character) -> Point | None:
    board, size = state.rules.board, me.sheet.size
    spot = None if other is me or not other.at else space.free_spot_beside(state, other, size, me)
    return spot if spot and space.reaches_from(state, me, spot, other, board.melee_reach) else None


def _middle_of_newest_zone(state: State, me: Character) -> Point | None:
    """Where I would stand, whatever my size."""
    for zone in reversed(zones_of(state)):
        if zone.hold.giver == me.name and zone.squares:
            sides = zip(*zone.squares, strict=True)
            x, y = (max((min(each) + max(each) + 1 - me.sheet.size) // 2, 0) for each in sides)
            return x, y
    return None


@performs(effects.Teleport)
def _teleport(stack: Stack, frame: Perform, effect: effects.Teleport) -> list[Event]:
    state, [scope] = stack.state, frame.scopes
    me, other = state.characters[scope.me], state.characters[scope.target or scope.me]
    other = owner_of(stack, scope) if effect.teleport == "beside me" else other
    other = me if effect.teleport == "my zone" else other
    if passes_over(stack, frame, me):
        return []
    if other.at is None:
        return stack.idle(scope, f"{other.name} is not on the board.")
    if effect.teleport == "swap":
        if other is me:
            return stack.idle(scope, f"{me.name} has nobody to swap with.")
        if me.down:
            return stack.idle(scope, f"{me.name} is down, and holds no place to swap.")
        if other.down or other.sheet.size != me.sheet.size:
            why = "has fallen" if other.down else "is of another size"
            return _in_vain(stack, scope, f"{other.name} {why}.")
        there = _put(stack, scope, me, other.spot, "teleport")
        return there + _put(stack, scope, other, me.spot, "teleport")
    if effect.teleport == "spot":
        spot = scope.to and space.free_spot_near(state, scope.to, me.sheet.size, me)
    elif effect.teleport == "my zone":
        if not (middle := _middle_of_newest_zone(state, me)):
            return _in_vain(stack, scope, f"{me.name} has no zone.")
        spot = space.free_spot_near(state, middle, me.sheet.size, me)
    else:
        spot = spot_beside(state, me, other)
        if spot is None and other is not me:
            return _in_vain(stack, scope, f"There is no room beside {other.name}.")
    if not spot or spot == me.at:
        return stack.idle(scope, f"{me.name} has no other spot to teleport to.")
    return _put(stack, scope, me, spot, "teleport")

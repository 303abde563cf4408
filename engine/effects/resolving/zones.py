"""Parts of the board that keep a status on whoever stands in them, such as a wall of fire."""

from attrs import evolve

from engine import limits
from engine.effects.language import effects
from engine.effects.language.keys import Amount
from engine.effects.language.tables import Shape
from engine.effects.resolving.frames import Perform, Scope, Tidy
from engine.effects.resolving.lasting import (
    RULE,
    give,
    has_run_out,
    hold_for,
    immunity,
    is_over,
    keep,
    sequel,
    with_sequel,
)
from engine.effects.resolving.performing import performs
from engine.effects.resolving.stack import Stack
from engine.effects.resolving.values import is_of_side
from engine.kernel.attributes import Attribute
from engine.kernel.evolve import evolves
from engine.kernel.state import Character, State
from engine.mechanics import areas
from events.event import Event, Point
from events.kinds.effects import Hold, Zone, ZoneLaid, ZoneLifted

ZONES = Attribute("zones", (), kind="other", of_table=True, seen_by="everyone", internal=True)


def zones_of(state: State) -> tuple[Zone, ...]:
    zones: tuple[Zone, ...] = state.get(ZONES.name, ())
    return zones


@evolves(ZoneLaid)
def _laid(state: State, event: ZoneLaid) -> None:
    state.put(ZONES.name, (*zones_of(state), event.zone))


@evolves(ZoneLifted)
def _lifted(state: State, event: ZoneLifted) -> None:
    state.put(ZONES.name, tuple(z for at, z in enumerate(zones_of(state)) if at != event.place))


@performs(effects.Zone)
def _lay(stack: Stack, frame: Perform, effect: effects.Zone) -> list[Event]:
    state, [scope] = stack.state, frame.scopes
    me, centre = state.characters[scope.me], state.characters[scope.target or scope.me]
    script = stack.program.scripts.get(scope.ability or "") if scope.is_abilitys_own else None
    if state.phase != "fight" or me.at is None or centre.at is None:
        return stack.idle(scope, "A zone needs a fight, and someone on the board to lie round.")
    if effect.radius is None and script and script.area:
        drawn = areas.outline(state, me, script.area, scope.to)
    else:
        drawn = areas.outline(state, centre, Shape(radius=effect.radius or Amount(0)), scope.to)
    squares = tuple((x, y) for x, y in drawn["squares"])
    hold = hold_for(stack, scope.but(whom=centre.name), effect.until, effect.while_)
    zone = Zone(effect.zone, squares, effect.affects, hold)
    if effect.then:
        zone = evolve(zone, hold=with_sequel(stack, hold, frame, _those_in(state, zone)))
    stack.push(Tidy())
    oldest = [ZoneLifted(each.status, 0, RULE) for each in zones_of(state)[:1]]
    laid = ZoneLaid(me.name, zone, scope.rule)
    return [*oldest * (len(zones_of(state)) >= limits.ZONES), laid]


def zones_on(state: State, character: Character, at: Point) -> dict[str, Zone]:
    """By status, those that would hold for someone standing there."""
    return {zone.status: zone for zone in zones_of(state) if _covers(state, zone, character, at)}


def _covers(state: State, zone: Zone, character: Character, at: Point) -> bool:
    size = range(character.sheet.size)
    squares = {(at[0] + across, at[1] + down) for across in size for down in size}
    giver = state.characters[zone.hold.giver]
    return not squares.isdisjoint(zone.squares) and is_of_side(giver, character, zone.affects)


def _those_in(state: State, zone: Zone) -> list[Character]:
    present = (state.characters[name] for name in state.order)
    return [e for e in present if e.at and not e.down and _covers(state, zone, e, e.at)]


def tend(stack: Stack, now: Tidy) -> list[Event]:
    """The first thing that is amiss: a zone whose time is up, or someone who has gone in or out."""
    state = stack.state
    for place, zone in enumerate(zones_of(state)):
        if is_over(state, zone.hold, now):
            if has_run_out(state, zone.hold, now):
                stack.push(*sequel(stack, zone.hold, _those_in(state, zone)))
            return [ZoneLifted(zone.status, place, RULE)]
    for who in (state.characters[name] for name in state.order):
        is_alive = who.hp or (who.hostile and state.rules.revision >= 3)
        inside = zones_on(state, who, who.at) if who.at and is_alive else {}
        for status, holds in who.holds.items():
            left = tuple(hold for hold in holds if not hold.is_zones or status in inside)
            if len(left) < len(holds) and status in who.statuses:
                return keep(stack, Scope(who.name), who, status, left, RULE)
        for status, zone in inside.items():
            is_held = any(hold.is_zones for hold in who.holds.get(status, ()))
            if not (is_held or immunity(stack, who, status)):
                by = zone.hold.giver
                return give(stack, Scope(by, rule=RULE), who, status, Hold(by, is_zones=True))
    return []

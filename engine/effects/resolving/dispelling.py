"""Ending what abilities of some kind have left behind, whatever its name."""

from engine.effects.language import effects
from engine.effects.resolving.frames import Perform, Tidy
from engine.effects.resolving.lasting import keep
from engine.effects.resolving.performing import performs
from engine.effects.resolving.stack import Stack
from engine.effects.resolving.zones import zones_of, zones_on
from events.event import Event
from events.kinds.effects import Hold, ZoneLifted


@performs(effects.Dispel)
def _dispel(stack: Stack, frame: Perform, effect: effects.Dispel) -> list[Event]:
    """It ends one thing, and comes back for the next."""
    state, [scope] = stack.state, frame.scopes
    target = state.characters[scope.whom]
    has_come_back, frame.ready = frame.ready, True

    def stays(hold: Hold) -> bool:
        return stack.program.words_for(hold.ability or None).isdisjoint(effect.dispel)

    for zone in zones_on(state, target, target.at).values() if target.at else ():
        if not stays(zone.hold):
            stack.push(frame, Tidy())
            return [ZoneLifted(zone.status, zones_of(state).index(zone), scope.rule)]
    for status, holds in target.holds.items():
        left = tuple(filter(stays, holds))
        if len(left) < len(holds) and status in target.statuses:
            stack.push(frame)
            return keep(stack, scope, target, status, left, scope.rule)
    why = f"{target.name} has nothing from {' or '.join(effect.dispel)}."
    return [] if has_come_back else stack.idle(scope, why)

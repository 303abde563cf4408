"""Ends what has run its course, and keeps the statuses of zones on those who are in them."""

from engine import limits
from engine.effects.resolving.frames import Tidy
from engine.effects.resolving.lasting import end_a_hold
from engine.effects.resolving.stack import Stack, steps
from engine.effects.resolving.temporary_hp import end_a_grant
from engine.effects.resolving.zones import tend
from events.event import Event


@steps(Tidy)
def _tidy(stack: Stack, frame: Tidy) -> list[Event]:
    """One thing at a time, since each may set rules off. The frame comes up again."""
    if stack.steps >= 2 * limits.RESOLUTION_STEPS:
        # No rule has been set off for a long time, so tidying itself must be going round.
        return []
    place = stack.push(frame)
    events = end_a_hold(stack, frame) or end_a_grant(stack, frame)
    events = events or (tend(stack, frame) if stack.program.lays_zones else [])
    if not events:
        del stack.frames[place:]
    return events

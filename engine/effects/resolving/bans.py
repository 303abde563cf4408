"""What `forbid` bars."""

from collections.abc import Set

from engine.effects.language.effects import Forbid
from engine.effects.program import BANS, Program
from engine.effects.resolving.passives import candidates, passives
from engine.effects.resolving.raw_facts import RawFacts
from engine.effects.resolving.views import with_spot
from engine.kernel.state import Character, State
from engine.mechanics import space
from events.event import Point


def ban_on(
    program: Program,
    state: State,
    actor: Character,
    words: Set[str],
    target: str | None = None,
    moving_to: Point | None = None,
) -> str | None:
    """The rule, if any, that bars something which goes by those words."""
    if not candidates(program, actor, BANS):
        return None
    for effect, facts in passives(program, state, actor, BANS, target):
        if isinstance(effect, Forbid) and not {"everything", *words}.isdisjoint(effect.forbid):
            if effect.towards is None or _closes_in(facts, actor, effect.towards, moving_to):
                return facts.scope.rule
    return None


def _closes_in(facts: RawFacts, mover: Character, whom: str, end: Point | None) -> bool:
    state, other = facts.state, facts.person(whom)
    if end is None or other is None or other.down or other is mover:
        return False
    there = with_spot(state, mover.name, end).characters[mover.name]
    return space.distance(state, there, other) < space.distance(state, mover, other)

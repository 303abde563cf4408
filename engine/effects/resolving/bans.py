"""What `forbid` bars."""

from collections.abc import Set

from engine.effects.language.effects import Forbid
from engine.effects.program import BANS, Program
from engine.effects.resolving.facts import passives
from engine.kernel.state import Character, State


def ban_on(
    program: Program, state: State, actor: Character, words: Set[str], target: str | None = None
) -> str | None:
    """The rule, if any, that bars something which goes by those words."""
    for effect, facts in passives(program, state, actor, BANS, target):
        if isinstance(effect, Forbid) and not {"everything", *words}.isdisjoint(effect.forbid):
            return facts.scope.rule
    return None

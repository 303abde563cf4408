"""Which scenarios can share their rehearsals.

A rehearsal takes every sheet from its own cast. So the variants of a sweep or a tune of HP,
defence, numbers or places have one setting, and only the first of them starts with no forecasts.
"""

from functools import lru_cache
from typing import Any

from attrs import evolve, field, frozen

from actors.policies.forecasting.caches import sharing
from engine.effects.resolving.resolver import StackResolver
from engine.kernel.mechanic import Ruleset
from engine.kernel.rulebook import Rulebook
from engine.scenario.model import Scenario

_MOST_KEPT = 4
# An equal setting that is in use already, which later compares by identity.
_first_like = sharing(_MOST_KEPT)


@frozen
class Setting:
    """Equal to another if every rehearsal would go the same in both."""

    # The id of the Python game under the rules. A whole game as data is all in its scenario.
    game: int | None
    outline: Scenario = field(hash=False)
    ruleset: Ruleset = field(eq=False)
    resolver: StackResolver = field(eq=False)


@frozen
class _Loaded:
    """Quick to compare, since it is looked up for every choice."""

    resolver: StackResolver
    ruleset: Ruleset = field(eq=id)
    options: dict[str, Any] = field(hash=False)


def setting_of(rules: Rulebook) -> Setting:
    assert isinstance(rules.resolver, StackResolver)
    return _setting(_Loaded(rules.resolver, rules.ruleset, rules.scenario.options))


@lru_cache(_MOST_KEPT)
def _setting(loaded: _Loaded) -> Setting:
    program = loaded.resolver.program
    blank: dict[str, Any] = {"hp": 1, "defence": 1, "count": None, "at": ()}
    sheets = {name: evolve(each, **blank) for name, each in program.scenario.character.items()}
    outline = evolve(program.scenario, options=loaded.options, character=sheets)
    game = None if program.game.name else id(program.base)
    return _first_like(Setting(game, outline, loaded.ruleset, loaded.resolver))

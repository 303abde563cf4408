"""What is worked out once about a character, and not again for each choice."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import cache
from inspect import getmembers, isfunction
from typing import Any, cast

from attrs import frozen

from engine.dice import DiceError, UnknownOddsError, parse_dice
from engine.effects.language.keys import Formula
from engine.effects.language.tables import Script
from engine.kernel.state import Character
from engine.mechanics.abilities import ACTION_FOR
from engine.planning.advice import Advice
from engine.planning.forecasts import Forecaster
from engine.planning.viewpoint import Viewpoint
from engine.scenario.model import Ability


@frozen
class Tool:
    """An ability as this character would use it."""

    name: str
    action: str
    ability: Ability
    # The scores that it rolls, with its modifier.
    dice: int
    reach: int
    # It has no price, and no limit of uses.
    free: bool
    # The status that it inflicts, if these rules make anything of it.
    inflicts: str | None
    # What it does on average if it works, as far as its plain keys tell.
    damage: int
    heal: int
    # The scores of its attack roll.
    scores: tuple[str, ...]

    @property
    def strength(self) -> int:
        """Roughly, twice what one use does to one target, in HP."""
        ability = self.ability
        points = self.damage + self.heal + ability.temp_hp + bool(self.inflicts)
        return 2 * points + (self.dice if ability.kind == "attack" else 0)


def tool_of(view: Viewpoint, name: str) -> Tool:
    ability = view.abilities[name]
    dice = sum(map(view.me.score, ability.roll)) + ability.modifier
    free = ability.uses is None and not ability.energy
    status = ability.inflicts
    inflicts = status if status and status in view.ruleset.statuses() else None
    script = ability.script or Script()
    damage = ability.damage or _on_average(script.damage, view.me)
    heal = ability.heal or _on_average(script.heal, view.me)
    named = (word for word in re.findall(r"\w+", script.attack or "") if view.me.score(word))
    action, scores = ACTION_FOR[ability.kind], ability.roll or tuple(named)
    return Tool(
        name, action, ability, dice, view.ranges[name], free, inflicts, damage, heal, scores
    )


def _on_average(formula: Formula | None, me: Character) -> int:
    """A sum that is more than dice and scores counts as 1."""
    if not isinstance(formula, str):
        return formula or 0
    try:
        return max(int(parse_dice(formula).given(me.score).odds().mean), 1)
    except (DiceError, UnknownOddsError):
        return 1


class Kit:
    """It holds for as long as the options, and the character's team, scores and abilities."""

    def __init__(self, view: Viewpoint, advice: Iterable[type[Advice]]) -> None:
        me, actions = view.me, view.actions
        self.team, self.memorised = me.team, me.memorised
        self.stats, self.skills = dict(me.stats), dict(me.skills)
        self.can = frozenset(actions).difference(view.options["core.disabled"])
        movers = [name for name, action in actions.items() if action.speed]
        # The ordinary way to get about.
        self.move = "move" if "move" in movers or not movers else movers[0]
        tools = [tool_of(view, name) for name in dict.fromkeys(me.usable)]
        self.tools = [each for each in tools if each.action in self.can]
        self.forecast = view.ask(Forecaster)

        in_play = {actions[name].rule for name in self.can}
        made = [kind(view, self) for kind in advice if not kind.plays or in_play & {*kind.plays}]
        self.advice = [each for each in made if each.applies]
        self.learns = any(each.learns for each in self.advice)
        hooks: dict[str, list[Any]] = defaultdict(list)
        for each in reversed(self.advice):
            for name in _overridden_by(cast(Hashable, type(each))):
                hooks[name].append(getattr(each, name))
        # The game's own attacks come early, and spare the rest much of their work.
        self.weigh = hooks["weigh"][::-1]
        self.weigh_peaceful = [each.weigh for each in self.advice if each.peaceful]
        self.at_once, self.survey, self.price = hooks["at_once"], hooks["survey"], hooks["price"]
        self.prepare, self.approach = hooks["prepare"], hooks["approach"]
        self.reconsiders, self.spare = hooks["reconsiders"], hooks["spare"]
        self.between_fights = hooks["between_fights"]


@cache
def _overridden_by(kind: object) -> list[str]:
    hooks = getmembers(Advice, isfunction)
    return [name for name, usual in hooks if getattr(kind, name) is not usual]

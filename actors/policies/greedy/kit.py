"""What greedy works out once about its own character, and not again for each choice."""

from typing import NamedTuple

from actors.view import View
from engine.rules.core.abilities import ACTION_FOR
from engine.rules.ruins.cast import PRAYING
from engine.rules.ruins.recover import POOL_OF
from engine.scenario.model import Ability
from engine.state import Character
from events.command import Command


class Tool(NamedTuple):
    """An ability as this character would use it."""

    name: str
    action: str
    ability: Ability
    dice: int
    reach: int


def tool(view: View, me: Character, name: str) -> Tool:
    ability = view.abilities[name]
    dice = sum(map(me.score, ability.roll)) + ability.modifier
    return Tool(name, ACTION_FOR[ability.kind], ability, dice, view.ranges[name])


class Kit:
    def __init__(self, view: View, me: Character) -> None:
        options = view.options
        self._made_from = (options, me.memorised, dict(me.stats), dict(me.skills))
        self.end = Command(me.name, "end")
        self.can = frozenset(view.actions) - frozenset(options["core.disabled"])
        tools = [tool(view, me, name) for name in dict.fromkeys(me.usable)]
        tools = [each for each in tools if each.action in self.can]
        self.weapons = [each for each in tools if each.action == "attack"]
        self.curses = [each for each in tools if each.action == "cast" and each.ability.harmful]
        self.remedies = [each for each in tools if not each.ability.harmful]
        self.counts_hits = "rings.attack" in view.rule_ids
        self.counts_doubles = "ruins.attack" in view.rule_ids
        self.hit_face: int = options.get("rings.hit_face", 4)
        self.repeats: int = options.get("ruins.repeats", 99)
        self.prays = me.sheet.source in PRAYING
        self.pool = POOL_OF.get(me.sheet.source or "", "mp")
        spells = [each.ability.cost for each in tools if each.action == "cast"]
        self.gathers = bool(spells) and me.sheet.source in POOL_OF and "recover" in self.can
        self.spell_cost = max(spells, default=0)
        self.pair = _best_pair(view, me) if "surrender" in self.can else None

    def fits(self, view: View, me: Character) -> bool:
        options, memorised, stats, skills = self._made_from
        return (
            options is view.options
            and memorised is me.memorised
            and stats == me.stats
            and skills == me.skills
        )


def _best_pair(view: View, me: Character) -> tuple[str, str] | None:
    serving = view.options["rings.surrender_skills"]
    skills = [name for name in (me.skills if serving is None else serving) if name not in me.stats]
    if not me.stats or not skills:
        return None
    return max(me.stats, key=me.score), max(skills, key=me.score)

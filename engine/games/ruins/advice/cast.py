"""The worth of spells, and how far to boost them."""

from functools import lru_cache

from engine.games.ruins.advice import odds
from engine.games.ruins.cast import PRAYING, RULE
from engine.games.ruins.recover import POOL_OF
from engine.kernel.state import Character
from engine.planning.advice import Advice
from engine.planning.healing import HealingAdvice
from engine.planning.kit import Kit, Tool
from engine.planning.situation import CERTAIN, FIGHTER, STATUS, Situation
from engine.planning.viewpoint import Sighting, Viewpoint

_MOST_BOOSTS = 12
_MOST_RANGES = 3

# A way to cast a spell: its worth, the command's words, and its reach.
Casting = tuple[int, tuple[str, ...], int]


def pool_of(caster: Character) -> str:
    return POOL_OF.get(caster.sheet.source or "", "mp")


@lru_cache(maxsize=20_000)
def _best_prayer(dice: int, cost: int, step: int, points: int, wanted: int) -> tuple[int, int]:
    gains = [
        odds.double_at_least(dice, cost + boosts * step) * min(points + boosts, wanted)
        for boosts in range(6)
    ]
    return max(gains), gains.index(max(gains))


def _empower(now: Situation, cost: int, points: int, wanted: int) -> tuple[int, int]:
    """The points that a spell brings on average, in thousandths, and the boosts for that."""
    me, step = now.me, now.view.options["ruins.boost_cost"]
    if me.sheet.source in PRAYING:
        return _best_prayer(me.score("power"), cost, step, points, wanted)
    spare = getattr(me, pool_of(me)) - cost
    if spare < 0:
        return 0, 0
    boosts = max(min(wanted - points, spare // max(step, 1), _MOST_BOOSTS), 0)
    return CERTAIN * min(points + boosts, wanted), boosts


class HelpfulSpells(HealingAdvice):
    plays = (RULE,)
    action = "cast"

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        super().__init__(view, kit)
        self.rolled = view.me.sheet.source in PRAYING

    def gain(
        self, now: Situation, remedy: Tool, points: int, wanted: int
    ) -> tuple[int, tuple[str, ...]]:
        gain, boosts = _empower(now, remedy.ability.cost, points, wanted)
        return gain, (remedy.name, *("power",) * boosts)


class HarmfulSpells(Advice):
    plays = (RULE,)

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        self._spells = [
            each for each in kit.tools if each.action == "cast" and each.ability.harmful
        ]
        self._pool = pool_of(view.me)
        self._castings: dict[object, Casting] = {}
        self.applies, self.rolled = bool(self._spells), view.me.sheet.source in PRAYING

    def weigh(self, now: Situation) -> None:
        held = getattr(now.me, self._pool)
        for spell in () if "cast" in now.barred else self._spells:
            price = 0 if spell.free else now.price_of(spell)
            if price is None or (not self.rolled and spell.ability.cost > held):
                continue
            status = spell.inflicts
            for foe in now.foes:
                inflicts = status is not None and status not in foe.statuses
                for ranges in _range_boosts(now, spell, foe):
                    facts = spell.name, held, foe.likely_hp, inflicts, ranges
                    if not (casting := self._castings.get(facts)):
                        casting = self._castings[facts] = self._casting(now, spell, *facts[2:])
                    worth, using, reach = casting
                    if worth - price >= now.score:
                        targets = _caught(now, spell, foe, reach)
                        now.consider(worth - price, "cast", targets, using, foe.at, reach)

    def _casting(
        self, now: Situation, spell: Tool, hp: int, inflicts: bool, ranges: int
    ) -> Casting:
        ability, options = spell.ability, now.view.options
        cost = ability.cost + ranges * options["ruins.boost_cost"]
        points, powers = _empower(now, cost, ability.damage or 1, hp if ability.damage else 1)
        worth = points * FIGHTER // (CERTAIN * hp) if ability.damage else 0
        if inflicts:
            worth += STATUS * min(points, CERTAIN) // CERTAIN
        if ranges and not self.rolled:
            worth -= worth * ranges // (cost + powers + 1)
        using = (spell.name, *("range",) * ranges, *("power",) * powers)
        return worth, using, spell.reach + ranges * options["ruins.range_boost"]


def _range_boosts(now: Situation, spell: Tool, foe: Sighting) -> tuple[int, ...]:
    """Either walk into range, or pay to reach from here."""
    distance, _, detour = now.outlook[foe.at]
    step = now.view.options["ruins.range_boost"]
    if not detour and spell.reach < distance <= spell.reach + _MOST_RANGES * step:
        return 0, -((spell.reach - distance) // step)
    return (0,)


def _caught(now: Situation, spell: Tool, first: Sighting, reach: int) -> tuple[str, ...]:
    if spell.ability.max_targets == 1:
        return (first.name,)
    hp = {foe.name: foe.likely_hp for foe in now.foes_within(reach) if foe is not first}
    others = now.view.lots.sorted(hp, hp.__getitem__)
    return (first.name, *others[: spell.ability.max_targets - 1])

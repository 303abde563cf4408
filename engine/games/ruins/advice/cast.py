"""The worth of spells, and how far to boost them."""

from functools import partial

from engine.games.ruins.cast import PRAYING, RULE, cost_of, pool_of
from engine.kernel.state import Character
from engine.planning.advice import Advice
from engine.planning.forecasts import Details, Measure, harm, inflicting, remembered
from engine.planning.healing import HealingAdvice
from engine.planning.kit import Kit, Tool
from engine.planning.situation import CERTAIN, FIGHTER, STATUS, Situation
from engine.planning.viewpoint import Sighting, Viewpoint

_MOST_BOOSTS = 12
_MOST_RANGES = 3

# A way to cast a spell: its worth, the command's words, and its reach.
Casting = tuple[int, tuple[str, ...], int]


class _Magic:
    """What one caster's spells do, at the boost that makes the most of them."""

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        self.prays, self.pool = view.me.sheet.source in PRAYING, pool_of(view.me)
        self.cost = view.ask(lambda state, me: partial(cost_of, state.rules))
        self._forecast = kit.forecast

    def empower(
        self, using: tuple[str, ...], measure: Measure, wanted: int, held: int, details: Details
    ) -> tuple[int, tuple[str, ...]]:
        """The points that it brings on average, in thousandths, and its words with the boosts."""
        best = 0, using
        for _ in range(_MOST_BOOSTS + 1):
            if not self.prays and self.cost(using) > held:
                break
            spell = self._forecast("cast", using, details, rounded=1)
            gain = spell.average(measure, wanted)
            best = (gain, using) if gain > best[0] else best
            # Beyond this, a boost can only make it harder.
            if not spell.chance(measure) or max(spell.odds(measure).ways) >= wanted:
                break
            using += ("power",)
        return best


class HelpfulSpells(HealingAdvice):
    plays = (RULE,)
    action = "cast"

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        super().__init__(view, kit)
        self._magic = _Magic(view, kit)
        self.rolled = self._magic.prays

    def gain(
        self, remedy: str, measure: Measure, wanted: int, held: int, details: Details
    ) -> tuple[int, tuple[str, ...]]:
        return self._magic.empower((remedy,), measure, wanted, held, details)

    def held(self, me: Character) -> int:
        held: int = getattr(me, self._magic.pool)
        return held


class HarmfulSpells(Advice):
    plays = (RULE,)

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        self._spells = {t.name: t for t in kit.tools if t.action == "cast" and t.ability.harmful}
        self._magic, self._range_boost = _Magic(view, kit), view.options["ruins.range_boost"]
        self._casting = remembered(self._casting_anew)
        self.applies, self.rolled = bool(self._spells), self._magic.prays

    def weigh(self, now: Situation) -> None:
        held, detailed = getattr(now.me, self._magic.pool), now.kit.forecast.wants_details
        for spell in () if "cast" in now.barred else self._spells.values():
            price = 0 if spell.free else now.price_of(spell)
            if price is None or (not self.rolled and spell.ability.cost > held):
                continue
            status = spell.inflicts
            for foe in now.foes:
                inflicts = status is not None and status not in foe.statuses
                details = now.view.details(foe.name) if detailed else ()
                for ranges in _range_boosts(now, spell, foe):
                    worth, using, reach = self._casting(
                        spell.name, held, foe.likely_hp, inflicts, ranges, details
                    )
                    if worth - price >= now.score:
                        targets = _caught(now, spell, foe, reach)
                        now.consider(worth - price, "cast", targets, using, foe.at, reach)

    def _casting_anew(
        self, name: str, held: int, hp: int, inflicts: bool, ranges: int, details: Details
    ) -> Casting:
        spell, reaching = self._spells[name], (name, *("range",) * ranges)
        measure, wanted = (harm, hp) if spell.ability.damage else (inflicting, 1)
        points, using = self._magic.empower(reaching, measure, wanted, held, details)
        worth = points * FIGHTER // (CERTAIN * hp) if spell.ability.damage else 0
        if inflicts:
            worth += STATUS * min(points, CERTAIN) // CERTAIN
        if ranges and not self.rolled:
            worth -= worth * ranges // (self._magic.cost(using) + 1)
        return worth, using, spell.reach + ranges * self._range_boost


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

"""The worth of attacks and harmful spells: the share of a foe's HP that they take."""

from functools import lru_cache
from operator import itemgetter

from actors.policies.greedy import odds
from actors.policies.greedy.kit import Casting, Kit, Tool
from actors.policies.greedy.plans import FIGHTER, Situation
from actors.policies.greedy.thrift import price_of
from actors.view import Sighting
from engine.state import Character

_USUAL_DEFENCE = 1
_STATUS = 70
_MOST_BOOSTS = 12
_MOST_RANGES = 3
# What a threat is taken to cost, since its maker's level is hidden.
_THREAT_DICE = 1


def likely_hp(own_hp: int, hp: int | None, wounds: int) -> int:
    """Until it knows a foe's `hp`, greedy takes them to be as sturdy as itself."""
    if hp is None:
        hp = own_hp - wounds
        if 3 * hp < own_hp:
            hp = own_hp // 3
    return hp if hp > 0 else 1


def weigh_attacks(now: Situation, kit: Kit) -> None:
    me = now.me
    for weapon in kit.weapons:
        price = 0 if weapon.free else price_of(now.view, me, weapon)
        if price is None or (
            now.engaged and weapon.reach > now.view.options["ruins.engaged_within"]
        ):
            continue
        if not weapon.outclassed:
            for foe, worth in _blows(me, kit, weapon, now.foes):
                # Even a hopeless blow is better than standing idle.
                worth = worth - price or int(weapon.free)
                if worth >= now.score:
                    now.consider(worth, "attack", (foe.name,), (weapon.name,), foe.at, weapon.reach)
        if weapon.ability.max_targets > 1:
            _weigh_sweep(now, kit, weapon, price)


def _weigh_sweep(now: Situation, kit: Kit, weapon: Tool, price: int) -> None:
    near = now.foes_within(weapon.reach)
    if len(near) > 1:
        blows = sorted(_blows(now.me, kit, weapon, near), key=itemgetter(1), reverse=True)
        foes, worths = zip(*blows[: weapon.ability.max_targets], strict=True)
        now.consider(sum(worths) - price, "attack", tuple(foe.name for foe in foes), (weapon.name,))


def _blows(
    me: Character, kit: Kit, weapon: Tool, foes: list[Sighting]
) -> list[tuple[Sighting, int]]:
    """Each foe, with the worth of one blow at them."""
    blows, threat, status = [], me.threatened_by, weapon.ability.inflicts
    for foe in foes:
        facts = (
            likely_hp(me.max_hp, foe.hp, foe.wounds),
            foe.layers,
            foe.defence and foe.defence - ("exhausted" in foe.statuses),
            threat is not None and threat != foe.name,
            status is not None and status not in foe.statuses,
        )
        if (worth := weapon.worths.get(facts)) is None:
            worth = weapon.worths[facts] = _blow_worth(kit.reading, weapon, *facts)
        blows.append((foe, worth))
    return blows


def _blow_worth(
    reading: str | int,
    weapon: Tool,
    hp: int,
    layers: int | None,
    defence: int | None,
    distracted: bool,
    inflicts: bool,
) -> int:
    dice, damage = weapon.dice - distracted * _THREAT_DICE, weapon.ability.damage
    defence = _USUAL_DEFENCE if defence is None else defence
    if isinstance(reading, int):
        lands = odds.hits_at_least(dice, defence, reading)
        worth = odds.share_of_hp_by_hits(dice, damage - (layers or 0), defence, hp, reading)
    elif reading == "double":
        lands = odds.higher_double(dice, defence)
        worth = lands * min(damage, hp) // hp
    else:
        lands = odds.CERTAIN // 2
        worth = lands * min(max(damage, 1), hp) // hp
    return worth + inflicts * _STATUS * lands // odds.CERTAIN


@lru_cache(maxsize=20_000)
def best_prayer(dice: int, cost: int, boost_cost: int, points: int, wanted: int) -> tuple[int, int]:
    """The points that a prayer brings on average, in thousandths, and the boosts for that."""
    return max(
        (
            (
                odds.double_at_least(dice, cost + boosts * boost_cost)
                * min(points + boosts, wanted),
                boosts,
            )
            for boosts in range(6 if points else 1)
        ),
        key=lambda each: each[0],
    )


def empower(now: Situation, kit: Kit, cost: int, points: int, wanted: int) -> tuple[int, int]:
    """As `best_prayer`, for any caster. One who pays boosts as far as is useful."""
    boost_cost = now.view.options["ruins.boost_cost"]
    if kit.prays:
        return best_prayer(now.me.score("power"), cost, boost_cost, points, wanted)
    spare = getattr(now.me, kit.pool) - cost
    if spare < 0:
        return 0, 0
    boosts = max(min(wanted - points, spare // max(boost_cost, 1), _MOST_BOOSTS), 0)
    return odds.CERTAIN * min(points + boosts, wanted), boosts


def weigh_curses(now: Situation, kit: Kit) -> None:
    me, held = now.me, getattr(now.me, kit.pool)
    for spell in kit.curses:
        price = 0 if spell.free else price_of(now.view, me, spell)
        if price is None or (not kit.prays and spell.ability.cost > held):
            continue
        status = spell.ability.inflicts
        for foe in now.foes:
            hp = likely_hp(me.max_hp, foe.hp, foe.wounds)
            inflicts = status is not None and status not in foe.statuses
            for ranges in _range_boosts(now, spell, foe):
                facts = spell.name, held, hp, inflicts, ranges
                if facts not in kit.castings:
                    kit.castings[facts] = _casting(now, kit, spell, hp, inflicts, ranges)
                worth, using, reach = kit.castings[facts]
                if worth - price >= now.score:
                    targets = _caught(now, spell, foe, reach)
                    now.consider(worth - price, "cast", targets, using, foe.at, reach)


def _range_boosts(now: Situation, spell: Tool, foe: Sighting) -> tuple[int, ...]:
    """Either walk into range, or pay to reach from here."""
    distance, _, detour = now.outlook[foe.at]
    step = now.view.options["ruins.range_boost"]
    if not detour and spell.reach < distance <= spell.reach + _MOST_RANGES * step:
        return 0, -((spell.reach - distance) // step)
    return (0,)


def _casting(
    now: Situation, kit: Kit, spell: Tool, hp: int, inflicts: bool, ranges: int
) -> Casting:
    ability, options = spell.ability, now.view.options
    cost = ability.cost + ranges * options["ruins.boost_cost"]
    points, powers = empower(now, kit, cost, ability.damage or 1, hp if ability.damage else 1)
    worth = points * FIGHTER // (odds.CERTAIN * hp) if ability.damage else 0
    if inflicts:
        worth += _STATUS * min(points, odds.CERTAIN) // odds.CERTAIN
    if ranges and not kit.prays:
        worth -= worth * ranges // (cost + powers + 1)
    using = (spell.name, *("range",) * ranges, *("power",) * powers)
    return worth, using, spell.reach + ranges * options["ruins.range_boost"]


def _caught(now: Situation, spell: Tool, first: Sighting, reach: int) -> tuple[str, ...]:
    if spell.ability.max_targets == 1:
        return (first.name,)
    others = [foe.name for foe in now.foes_within(reach) if foe is not first]
    return (first.name, *others[: spell.ability.max_targets - 1])

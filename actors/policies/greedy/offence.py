"""The worth of attacks and harmful spells: the share of a foe's HP that they take."""

from functools import lru_cache

from actors.lessons import Lesson
from actors.policies.greedy import odds
from actors.policies.greedy.kit import Casting, Kit, Tool
from actors.policies.greedy.plans import FIGHTER, Situation
from actors.policies.greedy.thrift import price_of
from actors.view import Sighting

_USUAL_DEFENCE = 1
_STATUS = 70
_MOST_BOOSTS = 12
_MOST_RANGES = 3
# What a threat is taken to cost, since its maker's level is hidden.
_THREAT_DICE = 1
_MISSES_TO_HALVE = 4

# A foe's least defence, their least defence and layers together, and the misses in a row.
Doubts = tuple[int, int, int]
NO_DOUBTS = (0, 0, 0)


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
            for foe, worth in _blows(now, kit, weapon, now.foes):
                if worth - price >= now.score:
                    targets, using = (foe.name,), (weapon.name,)
                    now.consider(worth - price, "attack", targets, using, foe.at, weapon.reach)
        if weapon.ability.max_targets > 1:
            _weigh_sweep(now, kit, weapon, price)


def _weigh_sweep(now: Situation, kit: Kit, weapon: Tool, price: int) -> None:
    near = now.foes_within(weapon.reach)
    if len(near) > 1:
        worths = {foe.name: worth for foe, worth in _blows(now, kit, weapon, near) if worth}
        if sum(worths.values()) - price >= now.score:
            best = now.view.lots.sorted(worths, lambda name: -worths[name])
            targets = tuple(best[: weapon.ability.max_targets])
            worth = sum(worths[name] for name in targets)
            now.consider(worth - price, "attack", targets, (weapon.name,))


def doubts(kit: Kit, lesson: Lesson) -> Doubts:
    """What its own attacks have shown, as far as that bears on the next under these rules."""
    if kit.reading == "unknown":
        return 0, 0, lesson.fruitless
    if kit.reading == "double" or not (lesson.harmless_with or lesson.least_defence > 1):
        return NO_DOUBTS
    return lesson.least_defence, lesson.least_guard(kit.abilities), 0


def _blows(
    now: Situation, kit: Kit, weapon: Tool, foes: list[Sighting]
) -> list[tuple[Sighting, int]]:
    """Each foe, with the worth of one blow at them. It is 0 only if the blow cannot work."""
    me, lessons = now.me, now.lessons
    blows, threat, status = [], me.threatened_by, weapon.inflicts
    for foe in foes:
        facts = (
            likely_hp(me.max_hp, foe.hp, foe.wounds),
            foe.layers,
            foe.defence and foe.defence - ("exhausted" in foe.statuses),
            threat is not None and threat != foe.name,
            status is not None and status not in foe.statuses,
            doubts(kit, lessons[foe.name]) if foe.name in lessons else NO_DOUBTS,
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
    learnt: Doubts,
) -> int:
    dice, damage = weapon.dice - distracted * _THREAT_DICE, int(weapon.ability.damage)
    least_defence, least_guard, fruitless = learnt
    if defence is None:
        defence = max(_USUAL_DEFENCE, least_defence, 0 if layers is None else least_guard - layers)
    if isinstance(reading, int):
        damage -= max(least_guard - defence, 0) if layers is None else layers
        lands = odds.hits_at_least(dice, defence, reading)
        # A threat may cost no die at all, so it rules nothing out.
        hurts = odds.hits_at_least(weapon.dice, defence + max(1 - damage, 0), reading)
        worth = odds.share_of_hp_by_hits(dice, damage, defence, hp, reading)
    elif reading == "double":
        lands = odds.higher_double(dice, defence)
        hurts, worth = lands * damage, lands * min(damage, hp) // hp
    else:
        # With no idea of the odds it never gives up, but a long run of misses sends it elsewhere.
        hurts, lands = 1, odds.CERTAIN // 2 >> fruitless // _MISSES_TO_HALVE
        worth = lands * min(max(damage, 1), hp) // hp
    return max(worth + inflicts * _STATUS * lands // odds.CERTAIN, int(hurts > 0))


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
        status = spell.inflicts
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
    hp = {
        foe.name: likely_hp(now.me.max_hp, foe.hp, foe.wounds)
        for foe in now.foes_within(reach)
        if foe is not first
    }
    others = now.view.lots.sorted(hp, hp.__getitem__)
    return (first.name, *others[: spell.ability.max_targets - 1])

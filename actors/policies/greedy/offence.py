"""The worth of attacks and harmful spells: the share of a foe's HP that they take."""

from functools import lru_cache

from actors.policies.greedy import odds
from actors.policies.greedy.kit import Kit, Tool
from actors.policies.greedy.plans import FIGHTER, Situation
from actors.policies.greedy.thrift import price_of
from actors.view import Sighting
from engine.state import Character

_USUAL_DEFENCE = 1
_STATUS = 70
_MOST_BOOSTS = 12
# Of many foes, only the nearest few are weighed, so a choice costs little more in a large fight.
NEAREST = 6


def likely_hp(me: Character, foe: Sighting) -> int:
    """Until it knows better, greedy takes a foe to be as sturdy as itself."""
    if foe.hp is not None:
        return max(foe.hp, 1)
    return max(me.max_hp - foe.wounds, me.max_hp // 3, 1)


def _attack_worth(kit: Kit, weapon: Tool, foe: Sighting, hp: int, dice: int) -> int:
    ability = weapon.ability
    defence = _USUAL_DEFENCE if foe.defence is None else foe.defence
    if kit.counts_hits:
        damage = ability.damage - (foe.layers or 0)
        worth = odds.share_of_hp_by_hits(dice, damage, defence, hp, kit.hit_face)
        lands = (
            odds.CERTAIN
            if not ability.inflicts
            else odds.hits_at_least(dice, defence, kit.hit_face)
        )
    elif kit.counts_doubles:
        lands = odds.higher_double(dice, defence - ("exhausted" in foe.statuses))
        worth = lands * min(ability.damage, hp) // hp
    else:
        lands = odds.CERTAIN // 2
        worth = lands * min(max(ability.damage, 1), hp) // hp
    if ability.inflicts and ability.inflicts not in foe.statuses:
        worth += _STATUS * lands // odds.CERTAIN
    return worth


def weigh_attacks(now: Situation, kit: Kit, threat_dice: int) -> None:
    me = now.me
    for weapon in kit.weapons:
        if (price := price_of(now.view, me, weapon)) is None:
            continue
        using, in_reach = (weapon.name,), []
        for foe in now.foes:
            dice = weapon.dice - (threat_dice if foe.name != me.threatened_by else 0)
            worth = _attack_worth(kit, weapon, foe, likely_hp(me, foe), dice)
            # Even a hopeless blow is better than standing idle.
            now.consider(
                max(worth - price, 0 if price else 1),
                "attack",
                (foe.name,),
                using,
                foe.at,
                weapon.reach,
            )
            if weapon.ability.max_targets > 1 and now.moves_to(foe.at, weapon.reach) == 0:
                in_reach.append((worth, foe.name))
        if len(in_reach) > 1:
            best = sorted(in_reach, key=lambda each: -each[0])[: weapon.ability.max_targets]
            now.consider(
                sum(w for w, _ in best) - price, "attack", tuple(n for _, n in best), using
            )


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
    me, board, options = now.me, now.view.board, now.view.options
    for spell in kit.curses:
        if (price := price_of(now.view, me, spell)) is None:
            continue
        ability = spell.ability
        for foe in now.foes:
            hp = likely_hp(me, foe)
            short = board.distance(now.here, foe.at) - spell.reach
            stretch = (
                -(-short // options["ruins.range_boost"]) if options["ruins.range_boost"] else 0
            )
            # Either walk into range, or pay to reach from here.
            for ranges in (0, stretch) if 0 < stretch < 4 else (0,):
                cost = ability.cost + ranges * options["ruins.boost_cost"]
                points, powers = empower(
                    now, kit, cost, ability.damage or 1, hp if ability.damage else 1
                )
                worth = points * FIGHTER // (odds.CERTAIN * hp) if ability.damage else 0
                if ability.inflicts and ability.inflicts not in foe.statuses:
                    worth += _STATUS * min(points, odds.CERTAIN) // odds.CERTAIN
                if not kit.prays:
                    worth -= worth * ranges // (cost + powers + 1)
                using = (spell.name, *("range",) * ranges, *("power",) * powers)
                reach = spell.reach + ranges * options["ruins.range_boost"]
                now.consider(
                    worth - price, "cast", _caught(now, spell, foe, reach), using, foe.at, reach
                )


def _caught(now: Situation, spell: Tool, first: Sighting, reach: int) -> tuple[str, ...]:
    if spell.ability.max_targets == 1:
        return (first.name,)
    others = [f.name for f in now.foes if f is not first and now.moves_to(f.at, reach) == 0]
    return (first.name, *others[: spell.ability.max_targets - 1])

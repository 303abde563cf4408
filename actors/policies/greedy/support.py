"""The worth of keeping the team on its feet: healing, shielding, resuscitating, recovering."""

from actors.policies.greedy import odds
from actors.policies.greedy.kit import Kit, Tool
from actors.policies.greedy.offence import empower
from actors.policies.greedy.plans import Situation
from actors.policies.greedy.thrift import price_of
from engine.state import Character
from events.command import Command

# HP given to a friend count for less than HP taken from a foe: only the latter end the fight.
_HEALING = 550
_SHIELDING = 300
_REVIVAL = 620
_MAGIC_POINT = 70


def _remedy_worth(now: Situation, kit: Kit, remedy: Tool, ally: Character) -> tuple[int, int]:
    ability = remedy.ability
    if ability.heal:
        points, wanted, weight = ability.heal, ally.max_hp - ally.hp, _HEALING
    else:
        points, wanted, weight = (
            ability.temp_hp,
            0 if ally.temp_hp or ally.down else ally.max_hp,
            _SHIELDING,
        )
    if wanted <= 0 or not points:
        return 0, 0
    gain, boosts = odds.CERTAIN * min(points, wanted), 0
    if remedy.action == "cast":
        gain, boosts = empower(now, kit, ability.cost, points, wanted)
    if ally.down:
        return (_REVIVAL + 100) * min(gain, odds.CERTAIN) // odds.CERTAIN, boosts
    return weight * gain // (odds.CERTAIN * (ally.hp + ally.temp_hp) + gain), boosts


def weigh_remedies(now: Situation, kit: Kit) -> None:
    me = now.me
    for remedy in kit.remedies:
        price = 0 if remedy.free else price_of(now.view, me, remedy)
        if price is None or now.taken.count(remedy.action) >= kit.repeats:
            continue
        alone = "surrendered" in me.statuses or remedy.only_for_self
        for ally in [me] if alone else now.allies:
            unhurt = ally.hp == ally.max_hp and not remedy.ability.temp_hp
            if unhurt or (ally.down and "agonie" not in ally.statuses):
                continue
            worth, boosts = _remedy_worth(now, kit, remedy, ally)
            if worth - price >= now.score:
                using = (remedy.name, *("power",) * boosts)
                now.consider(
                    worth - price, remedy.action, (ally.name,), using, ally.at, remedy.reach
                )


def weigh_resuscitation(now: Situation) -> None:
    for ally in now.allies:
        if ally.down and "knocked_out" in ally.statuses:
            most = now.view.options["rings.revivals"]
            if most is None or ally.revivals < most:
                now.consider(_REVIVAL, "resuscitate", (ally.name,), (), ally.at, 1)


def weigh_recovery(now: Situation, kit: Kit) -> None:
    """Each plan is to recover here if that is allowed, or else to back off or hide first."""
    me = now.me
    if now.taken.count("recover") >= now.view.options["ruins.recoveries"]:
        return
    if 2 * me.hp <= me.max_hp or ("exhausted" in me.statuses and me.hp < me.max_hp):
        dice = me.score("aptitude") - ("exhausted" in me.statuses)
        gain = odds.double_at_least(dice, 1) + 2 * odds.double_at_least(dice, 6)
        _recover(now, _HEALING * gain // (odds.CERTAIN * me.hp + gain), "fatigue")
    if kit.gathers:
        held = getattr(me, kit.pool)
        enough = me.sheet.mp if kit.pool == "mp" else max(me.sheet.psp, 2 * kit.spell_cost)
        if held < enough:
            gain = (
                2 * odds.CERTAIN
                if kit.pool == "psp"
                else 2 * odds.double_at_least(me.score("power"), 1)
            )
            _recover(
                now, _MAGIC_POINT * gain * (enough - held) // (odds.CERTAIN * enough), kit.pool
            )


def _recover(now: Situation, worth: int, resource: str) -> None:
    if worth < now.score:
        return
    if _undisturbed(now, resource):
        now.consider(worth, "recover", (), (resource,))
    elif now.speed and (now.actions_left > 1 or now.engaged):
        now.consider(worth, "recover", (), (resource,), moves=1)


def _undisturbed(now: Situation, resource: str) -> bool:
    view = now.view
    if now.foes_within(view.options["ruins.near_within"]):
        # At just that distance it depends on the text, so the rules have the last word.
        return not now.engaged and view.is_legal(Command(view.name, "recover", (), (resource,)))
    far = view.options["ruins.drained_within"]
    drained = view.drained_spots() if resource == "mp" else ()
    return not any(view.board.closer_than(now.here, spot, far) for spot in drained)

"""Greedy's choice in a fight."""

from actors.policies.greedy.kit import Kit
from actors.policies.greedy.offence import NEAREST, weigh_attacks, weigh_curses
from actors.policies.greedy.parley import weigh_surrender, weigh_tasks, weigh_threat
from actors.policies.greedy.plans import Plan, Situation
from actors.policies.greedy.support import weigh_recovery, weigh_remedies, weigh_resuscitation
from actors.policies.greedy.walking import step_towards
from actors.view import View
from engine.board.base import square_distance
from events.command import Command

# What a threat is taken to cost, since its maker's level is hidden.
_THREAT_DICE = 1
# A roll that is worth this much deserves a point of Karma.
_DECISIVE = 450


def choose_in_fight(view: View, kit: Kit) -> Command | None:
    me = view.me
    if me.luck and view.just_failed() and view.is_legal(luck := Command(me.name, "luck")):
        return luck
    if view.actions_left <= 0:
        return None
    now = Situation(view)
    if len(now.foes) > NEAREST:
        now.foes.sort(key=lambda foe: square_distance(now.here, foe.at))
    _weigh_everything(now, kit)
    now.plans.sort(key=lambda plan: plan[:2], reverse=True)
    for plan in now.plans:
        if command := _carry_out(now, kit, plan):
            return command
    return _spare_action(now, kit)


def _weigh_everything(now: Situation, kit: Kit) -> None:
    me, can = now.me, kit.can
    if kit.remedies:
        weigh_remedies(now, kit)
    if "recover" in can and now.foes:
        weigh_recovery(now, kit)
    if "surrendered" in me.statuses or not now.foes:
        return
    everyone, now.foes = now.foes, now.foes[:NEAREST]
    weigh_attacks(now, kit, _THREAT_DICE if me.threatened_by else 0)
    if kit.curses:
        weigh_curses(now, kit)
    if kit.pair and now.view.opponents_can_surrender:
        weigh_surrender(now, kit, kit.pair)
    if "resuscitate" in can:
        weigh_resuscitation(now)
    if "threaten" in can:
        weigh_threat(now)
    if "skill" in can:
        weigh_tasks(now, kit)
    now.foes = everyone


def _carry_out(now: Situation, kit: Kit, plan: Plan) -> Command | None:
    view, me = now.view, now.me
    command = Command(me.name, plan.action, plan.targets, plan.using)
    if not plan.moves:
        if not view.is_legal(command):
            return None
        rolls = plan.action in ("attack", "surrender", "convince", "skill") or (
            plan.action == "cast" and kit.prays
        )
        if me.karma and rolls and not me.edge and plan.score >= _DECISIVE:
            karma = Command(me.name, "karma", (me.name,), ("advantage",))
            return karma if view.is_legal(karma) else command
        return command
    if not _worth_the_walk(now, kit, plan, command):
        return None
    # The last step of an approach would only hand the foe the first blow.
    if plan.moves == now.actions_left == 1 and plan.goal and (spare := _study(now, kit)):
        return spare
    return step_towards(now, kit, plan)


def _worth_the_walk(now: Situation, kit: Kit, plan: Plan, command: Command) -> bool:
    """Whether distance is all that stands in the plan's way, or it is for the next turn."""
    if plan.action in ("attack", "cast", "heal"):
        return True
    refusal = now.view.check(command)
    return refusal is not None and refusal.rule in _CURED_BY_WALKING


_CURED_BY_WALKING = frozenset(
    {
        "rings.resuscitate",
        "rings.surrender",
        "ruins.recover_engaged",
        "ruins.recover_near",
        "ruins.scarcity",
    }
)


def _study(now: Situation, kit: Kit) -> Command | None:
    """Knowing a foe's HP shows whom to finish off, and who is ready to surrender."""
    if "examine" not in kit.can:
        return None
    unknown = [foe for foe in now.foes if foe.unexamined]
    if not unknown:
        return None
    nearest = min(unknown, key=lambda foe: square_distance(now.here, foe.at))
    examine = Command(now.me.name, "examine", (nearest.name,))
    return examine if now.view.is_legal(examine) else None


def _spare_action(now: Situation, kit: Kit) -> Command | None:
    """Something small, for an action that would otherwise be lost."""
    me = now.me
    if not now.foes or "surrendered" in me.statuses:
        return None
    wishes = []
    if "prone" in me.statuses:
        wishes.append(Command(me.name, "stand"))
    if me.hp < me.max_hp:
        wishes.append(Command(me.name, "recover", using=("fatigue",)))
    if kit.gathers and (kit.pool == "psp" or me.mp < me.sheet.mp):
        wishes.append(Command(me.name, "recover", using=(kit.pool,)))
    legal = (wish for wish in wishes if wish.action in kit.can and now.view.is_legal(wish))
    return next(legal, None) or _study(now, kit)

"""Greedy's choice in a fight."""

from collections.abc import Mapping, Sequence

from actors.lessons import Lesson
from actors.policies.greedy.kit import Kit
from actors.policies.greedy.offence import NO_DOUBTS, doubts, weigh_attacks, weigh_curses
from actors.policies.greedy.parley import may_give_up, weigh_surrender, weigh_tasks, weigh_threat
from actors.policies.greedy.plans import Plan, Situation
from actors.policies.greedy.support import weigh_recovery, weigh_remedies, weigh_resuscitation
from actors.policies.greedy.walking import is_engaged, may_pass_a_test, speed_now, step_towards
from actors.view import View
from engine.board.base import square_distance
from engine.state import Character
from events.command import Command

# A roll that is worth this much deserves a point of Karma.
_DECISIVE = 450
_ROLLED = ("attack", "surrender", "convince", "skill")
# Plans that turn out to be impossible, before it settles for something small.
_TRIES = 8
_CURED_BY_WALKING = ("rings.resuscitate", "rings.surrender")


def choose_in_fight(
    view: View, me: Character, kit: Kit, actions_left: int, taken: Sequence[str]
) -> Command | None:
    lessons = view.lessons()
    if taken and taken[-1] == "attack" and taken.count("attack") < kit.repeats:
        if again := _press_on(view, me, kit, lessons):
            return again
    speed, outlook = speed_now(view, me, kit, taken), view.board.outlooks[me.spot]
    allies, foes, captives = view.sides()
    now = Situation(
        view, me, me.spot, outlook, speed, actions_left, taken, allies, foes, captives, lessons
    )
    if kit.engages:
        now.engaged = is_engaged(now)
    while len(now.ruled_out) < _TRIES:
        _weigh_everything(now, kit)
        if now.best is None:
            if now.stuck or not now.engaged or "attack" in taken:
                break
            now.stuck = True
            continue
        if command := _carry_out(now, kit, now.best):
            return command
        now.rule_out(now.best)
    return _spare_action(now, kit)


def _press_on(view: View, me: Character, kit: Kit, lessons: Mapping[str, Lesson]) -> Command | None:
    """The same attack again, when weighing everything anew could only come to that.

    A miss that taught nothing has changed nothing, and a wound only makes its bearer a better
    target.
    """
    last = view.last_command()
    if me.karma or last is None or len(last.targets) > 1 or last.using[0] not in kit.plain:
        return None
    _, foes, captives = view.sides(last.targets[0])
    for foe in foes or captives:
        lesson = lessons[foe.name]
        if lesson.fruitless and doubts(kit, lesson) != NO_DOUBTS:
            break
        if not (kit.pairs and may_give_up(kit, me, foe, lesson)) and view.is_legal(last):
            return last
    return None


def _weigh_everything(now: Situation, kit: Kit) -> None:
    able = "exhausted" not in now.me.statuses
    if now.foes and "surrendered" not in now.me.statuses:
        if able and now.taken.count("attack") < kit.repeats:
            weigh_attacks(now, kit)
        if kit.curses and able and now.taken.count("cast") < kit.repeats:
            weigh_curses(now, kit)
        if kit.pairs:
            weigh_surrender(now, kit)
        if kit.revives:
            weigh_resuscitation(now)
        if kit.threat_dice:
            weigh_threat(now, kit)
        if kit.has_tasks:
            weigh_tasks(now, kit)
    if kit.remedies and able:
        weigh_remedies(now, kit)
    if kit.recovers and now.foes:
        weigh_recovery(now, kit)


def _carry_out(now: Situation, kit: Kit, plan: Plan) -> Command | None:
    view, me = now.view, now.me
    if not plan.moves:
        command = Command(me.name, plan.action, plan.targets, plan.using)
        if not view.is_legal(command):
            return None
        if me.karma and not me.edge and now.score >= _DECISIVE:
            karma = Command(me.name, "karma", (me.name,), ("advantage",))
            rolled = plan.action in _ROLLED or (plan.action == "cast" and kit.prays)
            return karma if rolled and view.is_legal(karma) else command
        return command
    if plan.action in ("resuscitate", "surrender", "convince"):
        refusal = view.check(Command(me.name, plan.action, plan.targets, plan.using))
        if refusal is None or refusal.rule not in _CURED_BY_WALKING:
            return None
    # The last step of an approach would only hand the foe the first blow.
    if plan.moves == now.actions_left == 1 and plan.goal and (spare := _study(now, kit)):
        return spare
    return step_towards(now, kit, plan)


def _study(now: Situation, kit: Kit) -> Command | None:
    """Knowing a foe's HP shows whom to finish off, and who is ready to surrender."""
    unknown = [foe for foe in now.foes if foe.unexamined] if "examine" in kit.can else None
    if not unknown:
        return None
    lots = now.view.lots
    nearest = min(unknown, key=lambda foe: (square_distance(now.here, foe.at), lots[foe.name]))
    examine = Command(now.me.name, "examine", (nearest.name,))
    return examine if now.view.is_legal(examine) else None


def _spare_action(now: Situation, kit: Kit) -> Command | None:
    """Something small, for an action that would otherwise be lost."""
    me = now.me
    if not now.foes or "surrendered" in me.statuses:
        return None
    wishes = []
    if "prone" in me.statuses and may_pass_a_test(me):
        wishes.append(Command(me.name, "stand"))
    if me.hp < me.max_hp and not now.engaged and may_pass_a_test(me):
        wishes.append(Command(me.name, "recover", (), ("fatigue",)))
    if kit.gathers and not now.engaged and _may_gather(now, kit):
        wishes.append(Command(me.name, "recover", (), (kit.pool,)))
    for wish in wishes:
        if wish.action in kit.can and now.view.is_legal(wish):
            return wish
    return _study(now, kit)


def _may_gather(now: Situation, kit: Kit) -> bool:
    me = now.me
    if kit.pool == "psp":
        return True
    return me.mp < me.sheet.mp and (may_pass_a_test(me, "power") or may_pass_a_test(me))

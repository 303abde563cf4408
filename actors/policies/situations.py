"""What the built-in policies share: sizing a moment up, and walking towards a plan."""

from collections.abc import Iterable

from actors.view import View
from engine.planning.kit import Kit
from engine.planning.situation import Plan, Situation
from engine.planning.walking import moves_towards
from events.command import Command


def situation_of(view: View, kit: Kit) -> Situation:
    me, left, taken = view.me, view.actions_left, view.taken
    speed = 0 if "immobilized" in me.statuses else view.speed(kit.move)
    here, (allies, foes, captives) = me.spot, view.sides()
    outlook, lessons = view.outlook(here), view.lessons()
    now = Situation(
        view, kit, me, here, outlook, speed, left, taken, allies, foes, captives, lessons
    )
    for hook in kit.survey:
        hook(now)
    return now


def approach(now: Situation, plan: Plan) -> Iterable[Command]:
    for hook in now.kit.approach:
        commands: Iterable[Command] | None = hook(now, plan)
        if commands is not None:
            return commands
    return moves_towards(now, plan, now.kit.move, now.speed)

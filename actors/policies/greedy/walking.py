"""Turns a plan that needs a walk into the next legal command."""

from collections.abc import Iterable, Sequence

from actors.policies.greedy import centimetres, squares
from actors.policies.greedy.kit import Kit
from actors.policies.greedy.plans import Plan, Situation
from actors.view import View
from engine.board.grid import Grid
from engine.board.plane import Plane
from engine.state import Character
from events.command import Command
from events.event import Point

# With this much fatigue, one point is a fair price for striking a turn sooner.
_FRESH = 5


def is_engaged(now: Situation) -> bool:
    return bool(now.foes_within(now.view.options["ruins.engaged_within"]))


def may_pass_a_test(me: Character, stat: str = "aptitude") -> bool:
    """A double takes two dice."""
    return me.score(stat) >= 2


def speed_now(view: View, me: Character, kit: Kit, taken: Sequence[str]) -> int:
    """0 when there will be no more moving in this turn."""
    if len(taken) >= kit.repeats and taken.count("move") + taken.count("sprint") >= kit.repeats:
        return 0
    return 0 if "immobilized" in me.statuses else view.speed()


def step_towards(now: Situation, kit: Kit, plan: Plan) -> Command | None:
    view, me = now.view, now.me
    if "prone" in me.statuses and "stand" in kit.can:
        stand = Command(me.name, "stand")
        return stand if may_pass_a_test(me) and view.is_legal(stand) else None
    action, speed = "move", now.speed
    if now.engaged:
        action = "disengage"
        if now.taken.count(action) >= kit.repeats or not may_pass_a_test(me):
            return None
    elif "exhausted" in me.statuses and kit.engages:
        return None
    elif plan.goal and "sprint" in kit.can and me.hp >= _FRESH and plan.action == "attack":
        short = view.board.distance(now.here, plan.goal) - plan.reach
        if now.actions_left == 2 and speed < short <= view.speed("sprint"):
            action, speed = "sprint", view.speed("sprint")
    for spot in _ends(now, plan, speed) if action in kit.can else ():
        command = Command(me.name, action, (), (), spot)
        if spot != now.here and view.is_legal(command):
            return command
    return None


def _ends(now: Situation, plan: Plan, speed: int) -> Iterable[Point]:
    board, goal = now.view.board, plan.goal
    drained = now.view.drained_spots() if plan.using == ("mp",) else ()
    if isinstance(board, Grid):
        if goal:
            spot = squares.approach(now, board, goal, plan.reach, speed)
        else:
            spot = squares.retreat(now, board, speed, drained)
        return [spot] if spot else []
    if isinstance(board, Plane):
        if goal:
            return centimetres.approach(now, board, goal, plan.reach, speed)
        return centimetres.retreat(now, board, speed, drained)
    # A board from another package: try the spots that it offers, nearest to the goal first.
    spots = board.destinations(now.here, speed, ())
    return now.view.lots.sorted(spots, lambda spot: board.distance(spot, goal)) if goal else ()

"""Turns a plan that needs a walk into moves."""

from collections.abc import Iterable, Iterator

from engine.board.grid import Grid
from engine.board.plane import Plane
from engine.planning import centimetres, squares
from engine.planning.situation import Plan, Situation
from events.command import Command
from events.event import Point


def moves_towards(now: Situation, plan: Plan, action: str, speed: int) -> Iterator[Command]:
    """The best first."""
    for spot in (plan.way or _approach)(now, plan, speed) if action in now.kit.can else ():
        if spot != now.here:
            yield Command(now.me.name, action, (), (), spot)


def _approach(now: Situation, plan: Plan, speed: int) -> Iterable[Point]:
    board, goal = now.view.board, plan.goal
    assert goal is not None
    if isinstance(board, Grid):
        spot = squares.approach(now, board, goal, plan.reach, speed)
        return [spot] if spot else []
    if isinstance(board, Plane):
        return centimetres.approach(now, board, goal, plan.reach, speed)
    # A board from another package: try the spots that it offers, nearest to the goal first.
    spots = board.destinations(now.here, speed, ())
    return now.view.lots.sorted(spots, lambda spot: board.distance(spot, goal))

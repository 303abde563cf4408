"""Finding the way on an open table: straight if it can be, and else by the walls' corners."""

from collections.abc import Iterator

from engine.board.base import square_distance
from engine.board.plane import NO_WAY, Plane
from engine.planning.situation import Situation
from events.event import Point


def safe_ground(now: Situation, plane: Plane) -> Plane:
    """The table with the hazards walled off."""
    if not (hazards := now.view.hazards()):
        return plane
    careful = plane.skirting(now.here, tuple(hazard.area for hazard in hazards.values()))
    assert isinstance(careful, Plane)
    return careful


def approach(now: Situation, plane: Plane, goal: Point, reach: int, speed: int) -> Iterator[Point]:
    """Ends for one move towards having `goal` in reach, the best first."""
    careful = safe_ground(now, plane)
    for ground in (plane,) if careful is plane else (careful, plane):
        if spot := _follow(now, plane, ground, goal, reach, speed):
            yield spot
    # That spot may be taken, or rounding may have put it behind a wall.
    lots = now.view.lots
    beside = lots.sorted(plane.around(goal, reach), lambda spot: square_distance(spot, now.here))
    yield from (spot for spot in beside[:5] if plane.sees(spot, goal))
    remaining = plane.way(now.here, goal) or 0
    lengths = {spot: plane.way(spot, goal) for spot in plane.destinations(now.here, speed, ())}
    nearer = [spot for spot, length in lengths.items() if length and length < remaining]
    yield from lots.sorted(nearer, lengths.__getitem__)


def _follow(
    now: Situation, plane: Plane, ground: Plane, goal: Point, reach: int, speed: int
) -> Point | None:
    spot = now.here
    while speed > 0:
        if plane.distance(spot, goal) <= reach and plane.sees(spot, goal):
            break
        if ground.sees(spot, goal):
            return plane.towards(spot, plane.towards(goal, spot, reach), speed)
        onward = ground.onward(goal)
        legs = [
            (leg + onward[number], -leg, by)
            for leg, by, number in ground.legs(spot)
            if leg and onward[number] < NO_WAY
        ]
        if not legs:
            return None
        length, leg, _ = min(legs)
        corner = now.view.lots.pick([by for *rank, by in legs if rank == [length, leg]])
        spot, speed = plane.towards(spot, corner, speed), speed + leg
    return spot if spot != now.here else None

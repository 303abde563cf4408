"""Finding the way on an open table: straight if it can be, and else by the walls' corners."""

from collections.abc import Iterator

from actors.policies.greedy.plans import Situation
from engine.board.base import square_distance
from engine.board.plane import NO_WAY, Plane
from events.event import Point


def approach(now: Situation, plane: Plane, goal: Point, reach: int, speed: int) -> Iterator[Point]:
    """Ends for one move towards having `goal` in reach, the best first."""
    areas = tuple(hazard.area for hazard in now.view.hazards().values())
    careful = plane.skirting(now.here, areas) if areas else plane
    assert isinstance(careful, Plane)
    for ground in (careful, plane) if areas else (plane,):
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


def retreat(
    now: Situation, plane: Plane, speed: int, drained: tuple[Point, ...]
) -> Iterator[Point]:
    """Spots on which recovering is allowed: far enough off, or out of sight. The safest first."""
    options, (x, y) = now.view.options, now.here
    near, spent = options["ruins.near_within"], options["ruins.drained_within"]
    hazards = now.view.hazards()
    ground = (
        plane.skirting(now.here, tuple(each.area for each in hazards.values()))
        if hazards
        else plane
    )
    corners = [corner for leg, corner, _ in plane.legs((x, y)) if 0 < leg <= speed]
    spots = plane.around((x, y), speed) + corners
    ranks = {}
    for spot in spots:
        if drained and any(plane.closer_than(spot, used, spent) for used in drained):
            continue
        nearest = 10**9
        for foe in now.foes:
            gap = square_distance(spot, foe.at)
            if gap <= near * near and plane.sees(spot, foe.at):
                break
            if gap < nearest:
                nearest = gap
        else:
            # Far enough is enough: beyond twice the distance, stay close to the fight.
            ranks[spot] = abs(nearest - 4 * near * near)
    yield from filter(ground.is_open, now.view.lots.sorted(ranks, ranks.__getitem__))

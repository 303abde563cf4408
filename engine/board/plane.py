"""A table measured in whole centimetres, with straight lines between positions."""

import heapq
from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import isqrt

from engine import limits
from engine.board.base import CACHED, Board, inside, nearest_few, square_distance
from engine.board.outlook import Survey
from engine.scenario.model import Area
from events.event import Point

# A straight line to a corner: its length, the corner, and its number in `corners`.
Leg = tuple[int, Point, int]
# Longer than any way.
NO_WAY = 10**8
# Sixteen directions, each about 100 long.
_COMPASS = [
    (sign * across, sign * down)
    for across, down in [
        *((100, 0), (92, 38), (70, 70), (38, 92)),
        *((0, 100), (-38, 92), (-70, 70), (-92, 38)),
    ]
    for sign in (1, -1)
]


def _scaled(value: int, numerator: int, denominator: int) -> int:
    """Rounded towards zero, so that a step is never longer than asked, whichever way it goes."""
    size = abs(value) * numerator // denominator
    return size if value >= 0 else -size


@lru_cache(maxsize=256)
def _ring(radius: int) -> list[Point]:
    return [(_scaled(across, radius, 100), _scaled(down, radius, 100)) for across, down in _COMPASS]


class Plane(Board):
    unit = "cm"
    melee_reach = 3
    longest_side = limits.PLANE_SIDE
    most_walls = limits.PLANE_WALLS

    def __init__(self, size: Point, walls: Sequence[Area]) -> None:
        super().__init__(size, walls)
        self.legs = lru_cache(CACHED // 10)(self._legs)
        self.onward = lru_cache(CACHED // 10)(self._onward)

    @cached_property
    def corners(self) -> list[Point]:
        """The points just outside the walls' corners, by which a way round them goes."""
        points = (
            (x, y)
            for x1, y1, x2, y2 in self.walls
            for x in (x1 - 1, x2 + 1)
            for y in (y1 - 1, y2 + 1)
        )
        return [point for point in dict.fromkeys(points) if self.is_open(point)]

    @cached_property
    def _corner_legs(self) -> list[list[Leg]]:
        return [self._legs(corner) for corner in self.corners]

    def _legs(self, start: Point) -> list[Leg]:
        """To each corner that is in sight of `start`."""
        seen = ((n, corner) for n, corner in enumerate(self.corners) if self._sees(start, corner))
        return [(self.distance(start, corner), corner, number) for number, corner in seen]

    def _onward(self, end: Point) -> list[int]:
        """The length of the shortest way to `end` from each of `corners`."""
        lengths = [NO_WAY] * len(self.corners)
        queue = sorted((leg, number) for leg, _, number in self.legs(end))
        for leg, number in queue:
            lengths[number] = leg
        while queue:
            length, number = heapq.heappop(queue)
            if length == lengths[number]:
                for leg, _, following in self._corner_legs[number]:
                    if length + leg < lengths[following]:
                        lengths[following] = length + leg
                        heapq.heappush(queue, (length + leg, following))
        return lengths

    def _way(self, start: Point, end: Point, blockers: tuple[Point, ...] = ()) -> int | None:
        """Nobody blocks the way on this board."""
        return self.distance(start, end) if self._sees(start, end) else self._way_round(start, end)

    def _way_round(self, start: Point, end: Point) -> int | None:
        onward, shortest = self.onward(end), NO_WAY
        for leg, _, number in self.legs(start):
            if leg + onward[number] < shortest:
                shortest = leg + onward[number]
        return shortest if shortest < NO_WAY else None

    def _survey(self, start: Point, end: Point) -> Survey:
        # Unlike squares, spots are too many to remember, so this has to be quick.
        across, down = start[0] - end[0], start[1] - end[1]
        square = across * across + down * down
        distance = isqrt(square - 1) + 1 if square else 0
        detour = 0 if self._sees(start, end) else self._way_round(start, end) or distance
        return distance, square, detour

    def _is_mutual(self, spot: Point) -> bool:
        return True

    def skirting(self, start: Point, areas: tuple[Area, ...]) -> Board:
        # Every line from inside an area touches it, so stepping out of one is not crossing it.
        return self.with_walls(tuple(area for area in areas if not inside(start, area)))

    def towards(self, start: Point, end: Point, length: int) -> Point:
        """A spot at most `length` along the straight line."""
        whole = self.distance(start, end)
        if whole <= length:
            return end
        across, down = end[0] - start[0], end[1] - start[1]
        return start[0] + _scaled(across, length, whole), start[1] + _scaled(down, length, whole)

    def around(self, centre: Point, radius: int) -> list[Point]:
        x, y = centre
        return [(x + across, y + down) for across, down in _ring(radius)]

    def destinations(self, start: Point, speed: int, others: Sequence[Point]) -> list[Point]:
        spots = [start, *self.around(start, speed), *self.around(start, speed // 2)]
        for other in nearest_few(others, start, 12):
            beside = self.towards(other, start, self.melee_reach)
            spots.append(self.towards(start, beside, speed))
        spots += nearest_few((by for leg, by, _ in self.legs(start) if leg <= speed), start, 8)
        return [spot for spot in dict.fromkeys(spots) if self.is_open(spot)]

    def distance(self, start: Point, end: Point) -> int:
        across, down = start[0] - end[0], start[1] - end[1]
        square = across * across + down * down
        return isqrt(square - 1) + 1 if square else 0

    def closer_than(self, start: Point, end: Point, limit: int) -> bool:
        return square_distance(start, end) < limit * limit

    def gap(self, start: Point, end: Point) -> str:
        square = square_distance(start, end)
        whole, tenths = divmod(isqrt(100 * square), 10)
        if whole * whole == square:
            return f"{whole} cm"
        return f"{whole}.{tenths} cm" if tenths else f"just over {whole} cm"

    def measure(self, length: int) -> str:
        return f"{length} cm"

    def _sees(self, start: Point, end: Point) -> bool:
        x, y = start
        end_x, end_y = end
        for left, top, right, bottom in self.walls:
            if (x < left and end_x < left) or (x > right and end_x > right):
                continue
            if (y < top and end_y < top) or (y > bottom and end_y > bottom):
                continue
            across, down = end_x - x, end_y - y
            # How far the wall's middle is from the line, and how far its corners reach. Touching
            # makes them equal, and is enough to block.
            offset = across * (top + bottom - 2 * y) - down * (left + right - 2 * x)
            if abs(offset) <= abs(across) * (bottom - top) + abs(down) * (right - left):
                return False
        return True

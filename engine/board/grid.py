"""Squares, on which a diagonal step counts 1.

A set of squares is one big integer with a bit for each, so that a whole step of a flood fill
takes a few shifts. Each row has a spare bit, which keeps a shift from wrapping round.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine import limits
from engine.board.base import Board
from engine.scenario.model import Area
from events.event import Point

_MOST_DESTINATIONS = 170


class Grid(Board):
    unit = "squares"
    melee_reach = 1
    longest_side = limits.GRID_SIDE
    most_walls = limits.GRID_WALLS

    def __init__(self, size: Point, walls: Sequence[Area]) -> None:
        super().__init__(size, walls)
        self.stride = self.width + 1
        self.floor = self.mask((0, 0, self.width, self.height))
        self.shadow = lru_cache(5_000)(self._shadow)
        for wall in walls:
            self.floor &= ~self.mask(wall)

    def mask(self, area: Area) -> int:
        left, right = max(area[0], 0), min(area[2], self.width - 1)
        if left > right:
            return 0
        row = ((1 << (right - left + 1)) - 1) << left
        rows = range(max(area[1], 0), min(area[3] + 1, self.height))
        return sum(row << (y * self.stride) for y in rows)

    def mask_of(self, spots: Iterable[Point]) -> int:
        squares, stride = 0, self.stride
        for x, y in spots:
            squares |= 1 << (y * stride + x)
        return squares

    def spots_of(self, squares: int) -> list[Point]:
        spots = []
        while squares:
            index = squares.bit_length() - 1
            squares ^= 1 << index
            spots.append((index % self.stride, index // self.stride))
        return spots

    def spread(self, squares: int, floor: int, steps: int = 1) -> int:
        """The squares of `floor` within that many steps of `squares`."""
        stride = self.stride
        for _ in range(steps):
            wide = squares | squares << 1 | squares >> 1
            wide = (wide | wide << stride | wide >> stride) & floor
            if wide == squares:
                break
            squares = wide
        return squares

    def way(self, start: Point, end: Point, blockers: Iterable[Point] = ()) -> int | None:
        stride = self.stride
        floor = self.floor & ~self.mask_of(blockers)
        reached = 1 << (start[1] * stride + start[0])
        goal = 1 << (end[1] * stride + end[0])
        steps = 0
        while not reached & goal:
            wide = reached | reached << 1 | reached >> 1
            wide = (wide | wide << stride | wide >> stride) & floor
            if wide == reached:
                return None
            reached = wide
            steps += 1
        return steps

    def destinations(self, start: Point, speed: int, others: Sequence[Point]) -> list[Point]:
        spots = self.spots_of(self.spread(self.mask_of([start]), self.floor, speed))
        return spots[:: 1 + (len(spots) - 1) // _MOST_DESTINATIONS] if spots else []

    def is_open(self, spot: Point) -> bool:
        x, y = spot
        return 0 <= x < self.width and y >= 0 and bool(self.floor >> (y * self.stride + x) & 1)

    def distance(self, start: Point, end: Point) -> int:
        across, down = abs(start[0] - end[0]), abs(start[1] - end[1])
        return across if across > down else down

    def closer_than(self, start: Point, end: Point, limit: int) -> bool:
        return self.distance(start, end) < limit

    def gap(self, start: Point, end: Point) -> str:
        return self.measure(self.distance(start, end))

    def measure(self, length: int) -> str:
        return "1 square" if length == 1 else f"{length} squares"

    def _shadow(self, centre: Point) -> int:
        """The squares from which `centre` cannot be seen."""
        spots = self.spots_in((0, 0, self.width, self.height)) if self.walls else ()
        return self.mask_of(spot for spot in spots if not self._sees(centre, spot))

    def _sees(self, start: Point, end: Point) -> bool:
        # In half squares, so that the edges of walls fall on whole numbers.
        x, y = 2 * start[0], 2 * start[1]
        across, down = 2 * end[0] - x, 2 * end[1] - y
        for x1, y1, x2, y2 in self.walls:
            left, top, right, bottom = 2 * x1 - 1, 2 * y1 - 1, 2 * x2 + 1, 2 * y2 + 1
            if max(x, x + across) < left or min(x, x + across) > right:
                continue
            if max(y, y + down) < top or min(y, y + down) > bottom:
                continue
            sides = [
                across * (b - y) - down * (a - x) for a in (left, right) for b in (top, bottom)
            ]
            # Grazing a corner leaves all the wall on one side of the line, and does not block.
            if min(sides) < 0 < max(sides):
                return False
        return True

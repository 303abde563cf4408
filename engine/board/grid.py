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
        self.zone = lru_cache(10_000)(self._zone)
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

    def nearest_of(self, squares: int, to: Point) -> Point | None:
        """The one of `squares` that is nearest as the crow flies."""
        nearest, least = None, 0
        while squares:
            index = squares.bit_length() - 1
            squares ^= 1 << index
            y, x = divmod(index, self.stride)
            across, down = x - to[0], y - to[1]
            square = across * across + down * down
            if nearest is None or square < least:
                nearest, least = (x, y), square
        return nearest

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

    def _way(self, start: Point, end: Point, blockers: tuple[Point, ...] = ()) -> int | None:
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

    def reaches(self, start: Point, end: Point, reach: int) -> bool:
        # There are few squares, so a planner has usually looked from one to the other already.
        if (outlook := self.outlooks.get(start)) and (survey := outlook.get(end)):
            return survey[0] <= reach and not survey[2]
        return super().reaches(start, end, reach)

    def closer_than(self, start: Point, end: Point, limit: int) -> bool:
        return self.distance(start, end) < limit

    def gap(self, start: Point, end: Point) -> str:
        return self.measure(self.distance(start, end))

    def measure(self, length: int) -> str:
        return "1 square" if length == 1 else f"{length} squares"

    def _zone(self, centre: Point, reach: int) -> int:
        """The squares from which `centre` is within `reach` and in sight."""
        x, y = centre
        around = self.spots_in((x - reach, y - reach, x + reach, y + reach))
        return self.floor & self.mask_of(spot for spot in around if self._sees(centre, spot))

    def _sees(self, start: Point, end: Point) -> bool:
        x, y = start
        end_x, end_y = end
        for left, top, right, bottom in self.walls:
            if (x < left and end_x < left) or (x > right and end_x > right):
                continue
            if (y < top and end_y < top) or (y > bottom and end_y > bottom):
                continue
            across, down = end_x - x, end_y - y
            # How far the wall's middle is from the line, and how far its corners reach, both in
            # half squares. Grazing a corner makes them equal, and does not block.
            offset = across * (top + bottom - 2 * y) - down * (left + right - 2 * x)
            if abs(offset) < abs(across) * (bottom - top + 1) + abs(down) * (right - left + 1):
                return False
        return True

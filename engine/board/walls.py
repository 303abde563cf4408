"""Finds the few walls that could be in the way of a line, among many."""

from collections.abc import Iterator, Sequence

from engine.scenario.model import Area
from events.event import Point


class WallIndex:
    """A set of walls is one integer, with a bit for each."""

    def __init__(self, walls: Sequence[Area]) -> None:
        self._walls = walls
        self._starting_by = [_Bounded([wall[axis] for wall in walls]) for axis in (0, 1)]
        self._ending_from = [_Bounded([-wall[axis] for wall in walls]) for axis in (2, 3)]

    def between(self, start: Point, end: Point) -> Iterator[Area]:
        """Those that touch the rectangle with these two corners."""
        left, right = (start[0], end[0]) if start[0] < end[0] else (end[0], start[0])
        top, bottom = (start[1], end[1]) if start[1] < end[1] else (end[1], start[1])
        (by_x, by_y), (from_x, from_y) = self._starting_by, self._ending_from
        found = by_x[right] & by_y[bottom] & from_x[-left] & from_y[-top]
        while found:
            number = found.bit_length() - 1
            found ^= 1 << number
            yield self._walls[number]


class _Bounded(dict[int, int]):
    """For each limit, the set of the values that are no greater."""

    def __init__(self, values: list[int]) -> None:
        self._values = values

    def __missing__(self, limit: int) -> int:
        self[limit] = sum(1 << at for at, value in enumerate(self._values) if value <= limit)
        return self[limit]

"""Creatures of several squares. `at` is the corner with the least x and y."""

from collections.abc import Iterable

from engine.scenario.model import Area
from events.event import Point


def squares_of(at: Point, size: int) -> list[Point]:
    x, y = at
    return [(x + across, y + down) for down in range(size) for across in range(size)]


def doubled_centre(at: Point, size: int) -> Point:
    """In half squares, since the centre of an even size lies between squares."""
    return 2 * at[0] + size - 1, 2 * at[1] + size - 1


def widened(area: Area, size: int) -> Area:
    """Where a creature of that size stands if it touches `area`."""
    return area[0] - size + 1, area[1] - size + 1, area[2], area[3]


def touching(spots: Iterable[Point], size: int) -> set[Point]:
    """Where a creature of that size stands if it covers any of `spots`."""
    return {at for x, y in spots for at in squares_of((x - size + 1, y - size + 1), size)}


def overlap(at: Point, size: int, other: Point, other_size: int) -> bool:
    return -other_size < other[0] - at[0] < size and -other_size < other[1] - at[1] < size


def nearest_square(at: Point, size: int, to: Point) -> Point:
    return min(max(to[0], at[0]), at[0] + size - 1), min(max(to[1], at[1]), at[1] + size - 1)


def nearest_squares(at: Point, size: int, other: Point, other_size: int) -> tuple[Point, Point]:
    """A square of each, as near together as any."""
    start = nearest_square(at, size, other)
    return start, nearest_square(other, other_size, start)

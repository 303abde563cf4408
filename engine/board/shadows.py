"""All that can be seen from one square, found a row at a time from the shadows that walls cast.

Lengths are in half squares from the middle of that square. A line's slope is how far it goes across
for each row, times `_SCALE`: so fine that no two slopes on a board round to the same number.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from engine import limits
from engine.scenario.model import Area
from events.event import Point

_SCALE = 8 * limits.GRID_SIDE**2
_FLAT = _SCALE**2


def rows_in_sight(
    eye: Point, area: Area, walls: Sequence[Area], corners: Sequence[Point]
) -> Iterator[tuple[int, int]]:
    """Each row of `area`, with a bit for each column in sight. No wall may cover the `eye`.

    A line may graze a wall, but not pass the lower right corner of a square among `corners`.
    """
    x, y = eye
    level = [wall for wall in walls if wall[1] <= y <= wall[3]]
    first = max([area[0], *(wall[2] + 1 for wall in level if wall[2] < x)])
    last = min([area[2], *(wall[0] - 1 for wall in level if wall[0] > x)])
    yield y, (2 << last) - (1 << first)
    for sign, rows in ((1, area[3] - y), (-1, y - area[1])):
        cast = _shadows(eye, sign, rows, walls, corners)
        # The slopes at which it turns dark, light again, and so on.
        edges: list[int] = []
        for away in range(1, rows + 1):
            for shadow in cast.get(away, ()):
                _darken(edges, *shadow)
            yield y + sign * away, _lit(edges, x, away, area[0], area[2] + 1)


def _shadows(
    eye: Point, sign: int, rows: int, walls: Sequence[Area], corners: Sequence[Point]
) -> dict[int, list[tuple[int, int]]]:
    """By how many rows away it starts: each shadow's first slope, and the first beyond it."""
    (x, y), cast = eye, defaultdict(list)
    for wall in walls:
        left, right = 2 * (wall[0] - x) - 1, 2 * (wall[2] - x) + 1
        near, far = sorted((sign * (2 * (wall[1] - y) - 1), sign * (2 * (wall[3] - y) + 1)))
        # It widens with each row, until lines have passed the whole wall.
        for away in range(max((near + 1) // 2, 1), min((far + 1) // 2, rows) + 1):
            end = min(far, 2 * away)
            low = _slope(left, near if left < 0 else end)
            cast[away].append((low + 1, _slope(right, near if right > 0 else end)))
    for column, row in corners:
        if (down := sign * (2 * (row - y) + 1)) > 0:
            slope = _slope(2 * (column - x) + 1, down)
            cast[(down + 1) // 2].append((slope, slope + 1))
    return cast


def _slope(across: int, down: int) -> int:
    return across * _SCALE // down if down > 0 else across * _FLAT


def _darken(edges: list[int], start: int, stop: int) -> None:
    before, after = bisect_left(edges, start), bisect_right(edges, stop)
    edges[before:after] = [start] * (before % 2 == 0) + [stop] * (after % 2 == 0)


def _lit(edges: list[int], x: int, away: int, start: int, stop: int) -> int:
    """The columns from `start` to before `stop`, where each edge turns all to the right of it."""
    lit = -1
    for edge in edges:
        column = x - (-edge * away // _SCALE)
        if column >= stop:
            break
        lit ^= -1 << column if column > 0 else -1
    return lit & (1 << stop) - (1 << start)

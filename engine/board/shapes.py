"""Wedges and lines, as whole-number tests on directions."""

from collections.abc import Callable

from engine.board.base import Board
from engine.board.grid import Grid
from events.event import Point

# Whether a shape that points along `heading` takes in `offset`. Both are in half units.
Bearing = Callable[[Point, Point], bool]


def in_cone(heading: Point, offset: Point) -> bool:
    """No more than an eighth of a turn to either side."""
    ahead = heading[0] * offset[0] + heading[1] * offset[1]
    return ahead > 0 and abs(heading[0] * offset[1] - heading[1] * offset[0]) <= ahead


def in_narrow_cone(heading: Point, offset: Point) -> bool:
    """As wide as it is long."""
    ahead = heading[0] * offset[0] + heading[1] * offset[1]
    return ahead > 0 and 2 * abs(heading[0] * offset[1] - heading[1] * offset[0]) <= ahead


def in_line_on(board: Board) -> Bearing:
    """A line is as wide as the board's melee reach. Between two squares, it takes in both."""
    width, squares = board.melee_reach, isinstance(board, Grid)

    def in_line(heading: Point, offset: Point) -> bool:
        across, down = heading
        if across * offset[0] + down * offset[1] <= 0:
            return False
        aside = across * offset[1] - down * offset[0]
        if squares:
            return abs(aside) <= max(abs(across), abs(down))
        return aside * aside <= width * width * (across * across + down * down)

    return in_line

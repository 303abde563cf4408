"""Stands in for the board and the spots that a scenario leaves out, where no map was kept."""

from math import isqrt

from engine import limits
from engine.scenario.entries import Table, entries

# No board that a scenario is likely to draw, so a log shows by itself that it had none.
SIZE = (limits.GRID_SIDE, limits.GRID_SIDE - 1)
_ROOM_FOR_ONE = 25


def fill_in_map(data: Table) -> None:
    """Whoever has no `at` gets an area, so that an audit takes their spot for unknown."""
    board = data.setdefault("board", {})
    if not isinstance(board, dict):
        return
    match board.setdefault("size", list(SIZE)):
        case [int(width), int(height)]:
            area = [0, 0, width - 1, height - 1]
        case _:
            area = [0, 0, 0, 0]
    sheets = entries(data, "character").values()
    if board["size"] == list(SIZE):
        # Near enough that a bow or a spell which is played on the guesses still reaches.
        counts = (each.get("count") for each in sheets)
        side = isqrt(_ROOM_FOR_ONE * sum(max(n, 1) if type(n) is int else 1 for n in counts))
        area[2:] = [min(max(side, 12), SIZE[1] - 1)] * 2
    for sheet in sheets:
        sheet.setdefault("at", list(area))


def has_no_board(size: tuple[int, int]) -> bool:
    return size == SIZE

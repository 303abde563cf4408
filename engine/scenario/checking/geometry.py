"""Checks that named ground and big creatures suit the board."""

from collections.abc import Iterator

from engine import limits
from engine.board.base import Board
from engine.board.bodies import overlap
from engine.board.grid import Grid
from engine.scenario.faults import Fault
from engine.scenario.model import Scenario
from events.event import Point

_ONLY_SQUARES = "must be 1, since these rules are not played on squares"


def geometry_faults(scenario: Scenario, board: Board) -> Iterator[Fault]:
    for name, ground in scenario.board.ground.items():
        path = ("board", "ground", name)
        if not (board.contains(ground.area[:2]) and board.contains(ground.area[2:])):
            yield Fault((*path, "area"), f"{list(ground.area)} {board.off_board}")
        if ground.cost > 1 and not isinstance(board, Grid):
            yield Fault((*path, "cost"), _ONLY_SQUARES)
    if unfit := list(_size_faults(scenario, board)):
        yield from unfit
    elif isinstance(board, Grid) and any(sheet.size > 1 for sheet in scenario.character.values()):
        yield from _room_faults(scenario, board)


def _size_faults(scenario: Scenario, board: Board) -> Iterator[Fault]:
    for table, sheets in (("creature", scenario.creature), ("character", scenario.character)):
        for name, sheet in sheets.items():
            if sheet.size > 1 and not isinstance(board, Grid):
                yield Fault((table, name, "size"), _ONLY_SQUARES)
            elif sheet.size > limits.CREATURE_SIZE:
                why = f"is {sheet.size} squares to a side, and the limit is {limits.CREATURE_SIZE}"
                yield Fault((table, name, "size"), why)


def _room_faults(scenario: Scenario, grid: Grid) -> Iterator[Fault]:
    staged = {name for stage in scenario.stage for name in stage.fight or ()}
    fixed: list[tuple[str, Point, int]] = []
    for name, sheet in scenario.character.items():
        path, at, size = ("character", name, "at"), sheet.at, sheet.size
        room, spot = grid.for_size(size), (at[0], at[1])
        if sheet.arrives == "summoned":
            continue
        if size > 1 and not room.floor & room.mask((*spot, at[-2], at[-1])):
            why = f"{name} is {size} squares wide, and at {list(at)} would be in a wall or off the "
            yield Fault(path, why + "board. `at` is the corner with the least x and y.")
        elif len(at) == 2 and name not in staged and sheet.arrives in (None, 1):
            for other, other_spot, other_size in fixed:
                # The very same spot is a fault whatever the sizes.
                if spot != other_spot and overlap(spot, size, other_spot, other_size):
                    yield Fault(path, f"at {list(at)} {name} would overlap {other}")
            fixed.append((name, spot, size))
    if sum(sheet.size**2 for sheet in scenario.sheets().values()) > grid.floor.bit_count():
        yield Fault(("board", "size"), "the board has fewer open squares than the characters cover")

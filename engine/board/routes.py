"""Which of the cheapest ways a mover takes, spot by spot."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from engine.board.base import Board, inside, square_distance
from engine.board.grid import Grid
from engine.board.plane import Plane
from engine.scenario.model import Area
from events.event import Point

# Picks one of several spots that are equally good.
Settle = Callable[[list[Point]], Point]
# A hazard's area and its damage.
Danger = tuple[Area, int]


def route_on(
    board: Board,
    start: Point,
    end: Point,
    blockers: tuple[Point, ...],
    dangers: Sequence[Danger],
    settle: Settle,
) -> list[Point]:
    """From the first step to `end`. With no way, or no step to take, it is `end` alone."""
    if start != end and board.is_open(end) and board.way(start, end, blockers) is not None:
        if isinstance(board, Grid):
            return _over_squares(board, start, end, blockers, dangers, settle)
        if isinstance(board, Plane):
            return _over_table(board, start, end, dangers, settle)
    return [end]


def _over_squares(
    grid: Grid,
    start: Point,
    end: Point,
    blockers: tuple[Point, ...],
    dangers: Sequence[Danger],
    settle: Settle,
) -> list[Point]:
    """The least harmful of the cheapest ways, and of those the straightest."""
    layers, goal = {}, grid.mask_of([end])
    for length, squares in grid.layers(grid.mask_of([start]), grid.floor & ~grid.mask_of(blockers)):
        layers[length] = squares
        if squares & goal:
            break
    across, down = end[0] - start[0], end[1] - start[1]
    # For each square on a cheapest way: the harm and the straying still to come, and where next.
    onward: dict[Point, tuple[tuple[int, int], list[Point]]] = {end: ((0, 0), [])}
    on_a_way = goal
    for length in reversed(layers):
        for spot in grid.spots_of(layers[length] & on_a_way) if length else ():
            harm, straying = onward[spot][0]
            harm += sum(damage for area, damage in dangers if inside(spot, area))
            straying += (across * (spot[1] - start[1]) - down * (spot[0] - start[0])) ** 2
            before = grid.beside(spot) & layers.get(length - grid.cost_of(spot), 0)
            on_a_way |= before
            for earlier in grid.spots_of(before):
                if earlier not in onward or (harm, straying) < onward[earlier][0]:
                    onward[earlier] = (harm, straying), [spot]
                elif (harm, straying) == onward[earlier][0]:
                    onward[earlier][1].append(spot)
    spots = [start]
    while spots[-1] != end:
        spots.append(settle(onward[spots[-1]][1]))
    return spots[1:]


def _over_table(
    plane: Plane, start: Point, end: Point, dangers: Sequence[Danger], settle: Settle
) -> list[Point]:
    """Points about a centimetre apart."""
    ground = plane
    careful = plane.skirting(start, tuple(area for area, _ in dangers if not inside(end, area)))
    if isinstance(careful, Plane) and careful.way(start, end) == plane.way(start, end):
        ground = careful
    turns = [start]
    while not ground.sees(turns[-1], end):
        onward = ground.onward(end)
        legs = {by: (leg + onward[n], -leg) for leg, by, n in ground.legs(turns[-1]) if leg}
        best = min(legs.values())
        turns.append(settle([by for by, rank in legs.items() if rank == best]))
    return [spot for leg in pairwise([*turns, end]) for spot in _points_along(ground, *leg)]


def _points_along(plane: Plane, start: Point, end: Point) -> Iterator[Point]:
    """One for each centimetre of the longer side, rounded clear of any wall that the line skims."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down))
    for step in range(1, steps + 1):
        low = x + across * step // steps, y + down * step // steps
        high = x - -across * step // steps, y - -down * step // steps
        if clear := [spot for spot in (low, high) if plane.is_open(spot)]:
            yield min(clear, key=partial(square_distance, start))

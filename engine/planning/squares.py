"""Finding the way on squares: round walls, opponents and hazards, to a spot that is free."""

from engine.board.base import square_distance
from engine.board.bodies import doubled_centre
from engine.board.grid import Grid
from engine.kernel.state import State
from engine.mechanics.space import opponents_squares
from engine.planning.situation import Situation
from engine.planning.viewpoint import Viewpoint
from events.event import Point


def ground(now: Situation, grid: Grid, *, careful: bool) -> tuple[int, int]:
    """The squares that can be crossed, and those of them on which a move can end.

    `grid` is the one for the mover's size.
    """
    if now.view.has_big_creatures:
        opponents = [*grid.barred_by(now.view.ask(opponents_squares))]
        friends = [*grid.barred_by(now.view.ask(State.taken_spots))]
    else:
        opponents = [other.at for other in now.foes + now.captives]
        friends = [ally.spot for ally in now.allies if not ally.down]
    floor = grid.floor & ~grid.mask_of(opponents)
    if careful:
        for hazard in now.view.hazards().values():
            floor &= ~grid.mask(hazard.area)
    return floor, floor & ~grid.mask_of(friends)


def zone(view: Viewpoint, board: Grid, goal: Point, reach: int) -> int:
    """Where the mover would have in `reach` whoever is at `goal`, on the grid for their size."""
    if not view.has_big_creatures:
        return board.zone(goal, reach)
    squares = board.zone_round(goal, view.size_at(goal), reach)
    grid = board.for_size(view.me.sheet.size)
    if grid is board:
        return squares
    return grid.floor & grid.mask_of(grid.barred_by(board.spots_of(squares)))


def approach(now: Situation, board: Grid, goal: Point, reach: int, speed: int) -> Point | None:
    """The best end of one move towards having `goal` in reach; across hazards if need be."""
    grid = board.for_size(now.me.sheet.size)
    for careful in (True, False):
        floor, free = ground(now, grid, careful=careful)
        within = grid.spread_from(now.here, floor, speed) & free
        wanted = zone(now.view, board, goal, reach) & free
        if ends := within & wanted:
            # A bow is safest from afar, so the edge of its reach comes first.
            if reach > 1:
                ends = ends & ~zone(now.view, board, goal, reach - 1) or ends
            return grid.nearest_of(ends, now.here, now.view.lots)
        if ends := grid.first_met(wanted, floor | grid.mask_of([now.here]), within):
            return _nearest_to(now, grid, ends, goal)
    return None


def _nearest_to(now: Situation, grid: Grid, ends: int, goal: Point) -> Point | None:
    view = now.view
    if not view.has_big_creatures:
        return grid.nearest_of(ends, goal, view.lots)
    size, centre = grid.creature_size, doubled_centre(goal, view.size_at(goal))
    return view.lots.sorted(
        grid.spots_of(ends), lambda at: square_distance(doubled_centre(at, size), centre)
    )[0]

"""Finding the way on squares: round walls, opponents and hazards, to a spot that is free."""

from engine.board.grid import Grid
from engine.planning.situation import Situation
from events.event import Point


def ground(now: Situation, grid: Grid, *, careful: bool) -> tuple[int, int]:
    """The squares that can be crossed, and those of them on which a move can end."""
    floor = grid.floor & ~grid.mask_of([other.at for other in now.foes + now.captives])
    if careful:
        for hazard in now.view.hazards().values():
            floor &= ~grid.mask(hazard.area)
    friends = grid.mask_of([ally.spot for ally in now.allies if not ally.down])
    return floor, floor & ~friends


def approach(now: Situation, grid: Grid, goal: Point, reach: int, speed: int) -> Point | None:
    """The best end of one move towards having `goal` in reach; across hazards if need be."""
    here = grid.mask_of([now.here])
    for careful in (True, False):
        floor, free = ground(now, grid, careful=careful)
        within = grid.spread(here, floor, speed) & free
        wanted = grid.zone(goal, reach) & free
        if ends := within & wanted:
            # A bow is safest from afar, so the edge of its reach comes first.
            if reach > 1:
                ends = ends & ~grid.zone(goal, reach - 1) or ends
            return grid.nearest_of(ends, now.here, now.view.lots)
        # Widen it step by step, until this move can get there or it can grow no more.
        floor |= here
        while (wider := grid.spread(wanted, floor)) != wanted:
            if ends := wider & within:
                return grid.nearest_of(ends, goal, now.view.lots)
            wanted = wider
    return None

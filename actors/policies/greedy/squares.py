"""Finding the way on squares: round walls, opponents and hazards, to a spot that is free."""

from functools import lru_cache

from actors.policies.greedy.plans import Situation
from engine.board.base import square_distance
from engine.board.grid import Grid
from events.event import Point


@lru_cache(maxsize=20_000)
def _zone(grid: Grid, centre: Point, reach: int) -> int:
    """The squares from which `centre` is in reach and in sight."""
    x, y = centre
    near = grid.mask((x - reach, y - reach, x + reach, y + reach)) & grid.floor
    return near & ~grid.shadow(centre) if reach > 1 else near


def _ground(now: Situation, grid: Grid, *, careful: bool) -> tuple[int, int]:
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
        floor, free = _ground(now, grid, careful=careful)
        within = grid.spread(here, floor, speed) & free
        wanted = _zone(grid, goal, reach) & free
        if within & wanted:
            # A sword is as good from any side, and a bow is safest from afar.
            spots = grid.spots_of(within & wanted)
            return min(
                spots,
                key=lambda spot: (
                    square_distance(spot, now.here) - 4 * reach * grid.distance(spot, goal)
                ),
            )
        while wanted and not wanted & within:
            wider = grid.spread(wanted, floor | here)
            if wider == wanted:
                break
            wanted = wider
        if wanted & within:
            return min(grid.spots_of(wanted & within), key=lambda spot: square_distance(spot, goal))
    return None


def retreat(now: Situation, grid: Grid, speed: int, drained: tuple[Point, ...]) -> Point | None:
    """The nearest spot on which recovering is allowed."""
    options = now.view.options
    floor, free = _ground(now, grid, careful=True)
    quiet = grid.spread(grid.mask_of([now.here]), floor, speed) & free
    for foe in now.foes:
        quiet &= ~_zone(grid, foe.at, options["ruins.near_within"])
    spent = options["ruins.drained_within"] - 1
    for x, y in drained:
        quiet &= ~grid.mask((x - spent, y - spent, x + spent, y + spent))
    return min(grid.spots_of(quiet), key=lambda spot: square_distance(spot, now.here), default=None)

"""Where a line that says `towards` or `away_from` goes."""

from collections.abc import Callable

from actors.view import View
from engine.board.base import inside, square_distance
from engine.board.grid import Grid
from engine.planning.squares import zone
from engine.scenario.model import Tactic
from events.command import Command
from events.event import Point

NO_WAY = 10**9


def moves(view: View, line: Tactic, other: Point, offered: list[Command]) -> list[Command]:
    """Those that would do better than standing still."""
    board = view.board
    reach = board.melee_reach if line.distance is None else line.distance
    way_from = _way_into_reach(view, other, reach) if line.towards else None

    def shortfall(spot: Point) -> int:
        start, end = view.facing(spot, other)
        gap = board.distance(start, end)
        if line.away_from:
            return -gap if line.distance is None else max(line.distance - gap, 0)
        if gap <= reach and board.sees(start, end):
            return 0
        return (board.way(spot, other) if way_from is None else way_from(spot)) or NO_WAY

    return gaining(view, line, shortfall, offered)


def gaining(
    view: View, line: Tactic, shortfall: Callable[[Point], int], offered: list[Command]
) -> list[Command]:
    """Those that lessen the shortfall: clear of hazards first, then the best."""
    here = view.me.spot
    now = shortfall(here)
    if now == 0 and line.towards:
        return []
    # Whoever is sent into a hazard does not shy from it.
    hazards = [each for name, each in view.hazards().items() if name != line.towards]
    ranked = []
    for command in offered:
        if (spot := command.to) and (short := shortfall(spot)) < now:
            hurts = any(inside(spot, hazard.area) for hazard in hazards)
            ranked.append(((hurts, short, square_distance(spot, here), view.lots[spot]), command))
    return [command for _, command in sorted(ranked, key=lambda each: each[0])]


def _way_into_reach(view: View, other: Point, reach: int) -> Callable[[Point], int | None] | None:
    """With big creatures about, the mover may never fit on the very spot that they make for."""
    board = view.board
    if not (view.has_big_creatures and isinstance(board, Grid)):
        return None
    grid = board.for_size(view.me.sheet.size)
    layers = list(grid.layers(zone(view, board, other, reach), grid.floor, back=True))
    return lambda spot: next((n for n, layer in layers if layer & grid.mask_of([spot])), None)

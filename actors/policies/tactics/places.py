"""Where a line goes whose `towards` or `away_from` is a zone, a ground, a hazard or a spot."""

from collections.abc import Callable

from actors.policies.tactics.moving import NO_WAY, gaining
from actors.view import View
from engine.board.base import square_distance
from engine.board.bodies import widened
from engine.board.grid import Grid
from engine.effects.resolving.zones import zones_of
from engine.kernel.state import Character, State
from engine.scenario.model import Area, Tactic
from events.command import Command
from events.event import Point


def areas_of(state: State, me: Character, place: str | Point, *, own_first: bool) -> list[Area]:
    """Where they would stand to touch it. With `own_first`, zones that they laid hide others'."""
    if isinstance(place, tuple):
        return [widened((*place, *place), me.sheet.size)]
    plan = state.rules.scenario.board
    zones = [each for each in zones_of(state) if each.status == place]
    own = [each for each in zones if own_first and each.hold.giver == me.name]
    areas = [(*square, *square) for zone in own or zones for square in zone.squares]
    areas += (each.area for name, each in plan.ground.items() if place in (name, *each.tags))
    areas += (each.area for name, each in plan.hazard.items() if name == place)
    return [widened(area, me.sheet.size) for area in areas]


def nearest_spot(view: View, areas: list[Area], start: Point) -> Point:
    x, y = start
    spots = {(min(max(x, x1), x2), min(max(y, y1), y2)) for x1, y1, x2, y2 in areas}
    gaps = {
        spot: (view.board.distance(start, spot), square_distance(start, spot)) for spot in spots
    }
    return view.lots.sorted(gaps, gaps.__getitem__)[0]


def moves_by_place(
    view: View, line: Tactic, areas: list[Area], offered: list[Command]
) -> list[Command]:
    """Those that would do better than standing still."""
    way_from = _way_in(view, areas) if line.towards else None

    def shortfall(spot: Point) -> int:
        gap = view.board.distance(spot, nearest_spot(view, areas, spot))
        if way_from is None:
            return -gap if line.distance is None else max(line.distance - gap, 0)
        return 0 if gap <= (line.distance or 0) else way_from(spot) or NO_WAY

    # Only some of the spots in reach are offered, and a small place may lie between them.
    exact = [each._replace(to=nearest_spot(view, areas, view.me.spot)) for each in offered[:1]]
    exact = [each for each in exact if each not in offered and view.is_legal(each)]
    return gaining(view, line, shortfall, [*offered, *exact])


def _way_in(view: View, areas: list[Area]) -> Callable[[Point], int | None]:
    """On squares, to whichever part is nearest on foot."""
    board = view.board
    if not isinstance(board, Grid):
        return lambda spot: board.way(spot, nearest_spot(view, areas, spot))
    grid = board.for_size(view.me.sheet.size)
    squares = (
        (x, y)
        for x1, y1, x2, y2 in areas
        for x in range(x1, x2 + 1)
        for y in range(y1, y2 + 1)
        if grid.is_open((x, y))
    )
    layers = list(grid.layers(grid.mask_of(squares), grid.floor, back=True))
    return lambda spot: next((n for n, layer in layers if layer & grid.mask_of([spot])), None)

"""Where a line that says `towards` or `away_from` goes."""

from actors.view import View
from engine.board.base import inside, square_distance
from engine.scenario.model import Tactic
from events.command import Command
from events.event import Point

_NO_WAY = 10**9


def moves(view: View, line: Tactic, other: Point) -> list[Command]:
    """Those that would do better than standing still: clear of hazards first, then the best."""
    board, here = view.board, view.me.spot
    reach = board.melee_reach if line.distance is None else line.distance

    def shortfall(spot: Point) -> int:
        gap = board.distance(spot, other)
        if line.away_from:
            return -gap if line.distance is None else max(line.distance - gap, 0)
        if gap <= reach and board.sees(spot, other):
            return 0
        return board.way(spot, other) or _NO_WAY

    hazards, now = view.hazards().values(), shortfall(here)
    if now == 0 and line.towards:
        return []
    ranked = []
    for command in view.proposals(line.action):
        if (spot := command.to) and (short := shortfall(spot)) < now:
            hurts = any(inside(spot, hazard.area) for hazard in hazards)
            ranked.append(((hurts, short, square_distance(spot, here), view.lots[spot]), command))
    return [command for _, command in sorted(ranked, key=lambda each: each[0])]

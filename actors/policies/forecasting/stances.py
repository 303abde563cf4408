"""The spots from which a rule would make more of a deed: a flank, short range, or elbow room."""

from functools import cached_property

from actors.policies.forecasting.deeds import Deeds
from actors.policies.forecasting.footwork import Footwork
from actors.policies.forecasting.forecaster import Forecaster
from engine.kernel.state import Character
from engine.planning.kit import Tool
from events.command import Command
from events.event import Point

_MOST_TRIED = 12
# What can be told of a spot without trying it.
_PLAIN_QUESTIONS = frozenset({"enemies_beside()", "grounds"})


class Stances:
    def __init__(
        self, ahead: Forecaster, footwork: Footwork, deeds: Deeds, foes: list[Character]
    ) -> None:
        self._ahead, self._footwork, self._deeds, self._foes = ahead, footwork, deeds, foes
        self._gaps: dict[str, dict[Point, int]] = {}

    def best(self, tool: Tool, command: Command, target: Character) -> tuple[int, Point] | None:
        """With its worth there."""
        worths = {
            spot: self._deeds.on(tool, command, target, spot).worth
            for spot in self._worth_trying(tool, target)
        }
        best = max(worths, key=lambda spot: worths[spot] - self._footwork.cost(spot), default=None)
        return None if best is None else (worths[best], best)

    def _worth_trying(self, tool: Tool, target: Character) -> list[Point]:
        """The nearest spot of each kind that a rule could tell apart."""
        ahead, gaps = self._ahead, self._gaps_to(target)
        near = [spot for spot in self._footwork.spots if gaps[spot] <= tool.reach]
        if len(near) <= _MOST_TRIED and not ahead.asked_of_the_spot <= _PLAIN_QUESTIONS:
            return [spot for spot in near if ahead.reaches(target, tool.reach, spot)]
        bands = {gap: ahead.band(tool.name, target, gap) for gap in set(gaps.values())}
        kinds: dict[object, Point] = {}
        for spot in near:
            kind = self._kinds[spot], bands[gaps[spot]], gaps[spot] <= ahead.step
            if kind not in kinds and ahead.reaches(target, tool.reach, spot):
                kinds[kind] = spot
        return list(kinds.values())[: 2 * _MOST_TRIED]

    def _gaps_to(self, other: Character) -> dict[Point, int]:
        if other.name not in self._gaps:
            gap = self._ahead.gap
            self._gaps[other.name] = {spot: gap(other, spot) for spot in self._footwork.spots}
        return self._gaps[other.name]

    @cached_property
    def _kinds(self) -> dict[Point, object]:
        """For each spot: its ground, and whether a foe is beside it."""
        ahead, spots = self._ahead, self._footwork.spots
        furthest = ahead.view.board.distance(ahead.me.spot, spots[-1]) + 3 * ahead.step
        near = [self._gaps_to(foe) for foe in self._foes if ahead.gap(foe) <= 2 * furthest]
        crowded = {spot for gaps in near for spot, gap in gaps.items() if gap <= ahead.step}
        return {spot: (self._footwork.terrain.grounds(spot), spot in crowded) for spot in spots}

"""The spots from which a rule would make more of a deed: a flank, short range, or elbow room."""

from functools import cached_property

from actors.policies.forecasting.moving.footwork import Footwork
from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.valuing.deeds import Deeds
from engine.kernel.state import Character
from engine.planning.kit import Tool
from events.command import Command
from events.event import Point

_MOST_TRIED = 12
# What can be told of a spot without trying it.
_PLAIN_QUESTIONS = frozenset({"enemies_beside()", "grounds"})


class BetterSpots:
    def __init__(
        self, ahead: Forecaster, footwork: Footwork, deeds: Deeds, foes: list[Character]
    ) -> None:
        self._ahead, self._footwork, self._deeds, self._foes = ahead, footwork, deeds, foes
        self._samples: dict[str, dict[tuple[object, int], Point]] = {}

    def best(
        self, tool: Tool, command: Command, target: Character, to_beat: int
    ) -> tuple[int, Point] | None:
        """With its worth there, if that is more than `to_beat`."""
        worths = {
            spot: self._deeds.on(tool, command, target, spot).worth
            for spot in self._worth_trying(tool, target)
        }
        # What it costs to get to each is dear to find.
        if all(worth <= to_beat for worth in worths.values()):
            return None
        best = max(worths, key=lambda spot: worths[spot] - self._footwork.cost(spot))
        return (worths[best], best) if worths[best] > to_beat else None

    def _worth_trying(self, tool: Tool, target: Character) -> list[Point]:
        """The nearest spot of each kind that a rule could tell apart."""
        ahead, gaps = self._ahead, self._ahead.gaps_to(target)
        if not ahead.asked_of_the_spot <= _PLAIN_QUESTIONS:
            near = [spot for spot in self._footwork.spots if gaps[spot] <= tool.reach]
            if len(near) <= _MOST_TRIED:
                return [spot for spot in near if gaps.reaches(spot, tool.reach)]
        kinds: dict[object, Point] = {}
        for (kind, gap), spot in self._samples_for(target).items():
            if gap <= tool.reach:
                band = ahead.band(tool.name, target, gap)
                kinds.setdefault((kind, band, gap <= ahead.step), spot)
        return list(kinds.values())[: 2 * _MOST_TRIED]

    def _samples_for(self, target: Character) -> dict[tuple[object, int], Point]:
        """For each kind of spot and each distance from them, the nearest that has them in sight."""
        if target.name not in self._samples:
            gaps, samples = self._ahead.gaps_to(target), {}
            for spot, kind in self._kinds.items():
                if (key := (kind, gaps[spot])) not in samples and gaps.reaches(spot, key[1]):
                    samples[key] = spot
            self._samples[target.name] = samples
        return self._samples[target.name]

    @cached_property
    def _kinds(self) -> dict[Point, object]:
        """For each spot: its ground, and whether a foe is beside it."""
        ahead, spots = self._ahead, self._footwork.spots
        if not spots:
            return {}
        furthest = ahead.view.board.distance(ahead.me.spot, spots[-1]) + 3 * ahead.step
        near = [ahead.gaps_to(foe) for foe in self._foes if ahead.gap(foe) <= 2 * furthest]
        crowded = {spot for gaps in near for spot in spots if gaps[spot] <= ahead.step}
        terrain = self._footwork.terrain
        return {s: (terrain.has_ground and terrain.grounds(s), s in crowded) for s in spots}

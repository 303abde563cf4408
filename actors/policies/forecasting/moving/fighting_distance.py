"""The distance at which a character likes to fight, and the steps that end a turn there."""

from collections.abc import Iterator
from functools import cached_property

from actors.policies.forecasting.moving.aids import TRIFLE, Aids
from actors.policies.forecasting.moving.footwork import Footwork
from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.stand_ins.figure import fresh
from actors.policies.forecasting.valuing.sides import Sides
from actors.policies.forecasting.valuing.strength import strength
from engine.planning.kit import Tool
from engine.planning.situation import Situation
from events.command import Command
from events.event import Point


class FightingDistance:
    def __init__(
        self, now: Situation, ahead: Forecaster, sides: Sides, footwork: Footwork, aids: Aids
    ) -> None:
        self._now, self._ahead, self._sides = now, ahead, sides
        self._footwork, self._aids = footwork, aids

    @cached_property
    def _weapons(self) -> list[Tool]:
        """Those that they can go on using, or else any that they have."""
        ahead = self._ahead
        harmful = [tool for tool in self._now.kit.tools if tool.ability.harmful]
        unfit = ahead.reading.scarce | ahead.reading.bloodless | {*ahead.program.game.abilities}
        return [tool for tool in harmful if tool.name not in unfit] or harmful

    @cached_property
    def reach(self) -> int:
        """How near they must be to fight in earnest.

        Throwing a blade is only a stopgap. What has no long range is as good from afar.
        """
        scripts = ((tool, tool.ability.script) for tool in self._weapons)
        return max(((s and s.long_range and s.reach) or t.reach for t, s in scripts), default=0)

    @property
    def is_hand_to_hand(self) -> bool:
        return self.reach <= 2 * self._ahead.step

    def has_a_foe_in_reach(self) -> bool:
        return any(self._ahead.reaches(foe, self.reach) for foe in self._sides.foes)

    def backing_away(self) -> Iterator[Command]:
        """With only a bow, as far as it carries. With a blade too, only out of danger."""
        ahead, move = self._ahead, self._now.kit.move
        if self.reach <= ahead.step:
            return
        if not any(ahead.is_for_melee(tool.name) for tool in self._weapons):
            if spot := self._footwork.retreat(self.reach):
                yield Command(ahead.me.name, move, to=spot)
        elif spot := self._refuge():
            toll, first = self._aids.cheapest_way(spot, 0, is_free=True)
            if toll <= TRIFLE:
                yield first or Command(ahead.me.name, move, to=spot)

    def _refuge(self) -> Point | None:
        ahead, sides = self._ahead, self._sides
        own = strength(ahead, fresh(sides.own), fresh(sides.mark))
        if not own.ability or ahead.is_for_melee(own.ability):
            return None
        is_pressed = sides.room() <= ahead.step
        if not is_pressed and 4 * own.by_hand > 3 * own.blow:
            return None
        script = ahead.program.scripts.get(own.ability)
        reach = (script and script.long_range) or own.reach
        reaches = self._reaches_of_foes()

        def danger(spot: Point | None) -> int:
            return sum(ahead.gap(ahead.state.characters[n], spot) <= far for n, far in reaches)

        if not (here := danger(None)):
            return None
        standing = self._footwork.terrain.standing
        spots = (e for e in self._footwork.spots if 2 * ahead.step < sides.room(e) <= reach)
        ranks = {spot: danger(spot) for spot in spots}
        # The nearest of the safest. From a foe's very elbow, any of them is a gain.
        for spot in sorted(ranks, key=ranks.__getitem__):
            if ranks[spot] and not is_pressed:
                break
            if ranks[spot] <= here and standing(spot) >= standing(self._now.here):
                if any(ahead.reaches(foe, reach, spot) for foe in sides.foes):
                    return spot
        return None

    def _reaches_of_foes(self) -> list[tuple[str, int]]:
        """The foes who fight hand to hand, and from how far each could strike in their turn."""
        ahead, own, found = self._ahead, fresh(self._sides.own), []
        for foe in self._sides.foes:
            theirs = strength(ahead, ahead.figures[foe.name], own)
            if theirs.ability and ahead.is_for_melee(theirs.ability):
                script = ahead.program.scripts.get(theirs.ability)
                found.append((foe.name, theirs.speed + ((script and script.reach) or theirs.reach)))
        return found

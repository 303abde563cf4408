"""What it is worth to put friends elsewhere: the blows that then fall on them, and their own.

Each line-up has one worth, whoever's turn it is, so the way back from a good swap is a bad one.
"""

from collections.abc import Mapping
from functools import cached_property

from actors.policies.forecasting.rehearsing.forecast import Forecast
from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.stand_ins.figure import fresh
from actors.policies.forecasting.valuing.sides import OWN_WOUNDS, Sides
from actors.policies.forecasting.valuing.strength import Strength, strength
from engine.kernel.state import Character
from engine.planning.situation import CERTAIN, FIGHTER
from events.event import Point

# A smaller gain is not worth the bother.
_SLIGHT = FIGHTER // 50

# Where those stand who are not where they were.
LineUp = Mapping[str, Point]


class LineUps:
    def __init__(self, ahead: Forecaster, sides: Sides) -> None:
        self._ahead, self._sides = ahead, sides

    def shifts_a_friend(self, forecast: Forecast) -> bool:
        return any(
            change.to
            for friend in self._sides.friends
            if friend is not self._ahead.me
            for change in forecast.changes.get(friend.name, ())
        )

    def of(self, forecast: Forecast) -> int:
        """For a forecast that was made on the real board."""
        if not (self._sides.foes and self.shifts_a_friend(forecast)):
            return 0
        likeliest = {name: own.most_common(1)[0][0] for name, own in forecast.changes.items()}
        line_up = {name: change.to for name, change in likeliest.items() if change.to}
        gain = self._worth(line_up) - self._worth({})
        # Where sheets are hidden, two friends may judge one line-up differently.
        if not self._just_placed.isdisjoint(line_up.keys() - {self._ahead.me.name}):
            return min(gain, -_SLIGHT)
        return gain if gain < 0 or gain >= _SLIGHT else 0

    @cached_property
    def _just_placed(self) -> set[str]:
        """Both parties to each shift within the team, since the character's last turn began."""
        friends = {each.name for each in self._sides.friends}
        shifts = (each for each in self._ahead.view.news() if each["kind"] == "displace")
        pairs = ({each["actor"], each["target"]} for each in shifts)
        return {name for pair in pairs if len(pair & friends) == 2 for name in pair}

    def _worth(self, line_up: LineUp) -> int:
        """Of one round, in which everyone goes for whoever suits them best."""
        sides = self._sides
        dealt = sum(
            max(self._harm(friend, foe, line_up) for foe in sides.foes) for friend in sides.friends
        )
        taken = sum(
            max(self._wound(friend, self._harm(foe, friend, line_up)) for friend in sides.friends)
            for foe in sides.foes
        )
        return sides.as_harm(dealt // len(sides.friends)) * len(sides.friends) - taken

    def _wound(self, friend: Character, harm: int) -> int:
        return OWN_WOUNDS * harm // (CERTAIN * max(friend.hp + friend.temp_hp, 1) + harm // 2)

    def _harm(self, striker: Character, victim: Character, line_up: LineUp) -> int:
        """All of a turn's if they are in reach, and a third or less if it takes a walk."""
        board, own = self._ahead.view.board, self._strength(striker, victim)
        here, there = (line_up.get(each.name, each.spot) for each in (striker, victim))
        ends = board.facing(here, striker.sheet.size, there, victim.sheet.size)
        if board.reaches(*ends, own.reach):
            return own.output
        walk = max(board.distance(*ends) - own.reach, self._ahead.step)
        return own.output * own.speed // (3 * max(own.speed, walk))

    def _strength(self, striker: Character, victim: Character) -> Strength:
        """A foe whose sheet is hidden is taken to fight hand to hand."""
        figures = self._ahead.figures
        own = strength(self._ahead, figures[striker.name], fresh(figures[victim.name]))
        return own if figures.is_open(striker) else own._replace(reach=self._ahead.step)

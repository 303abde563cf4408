"""What a user's bot is given. Each part is made when it is first read, and holds nothing hidden."""

from functools import cached_property
from random import Random
from typing import Any, Self
from weakref import WeakKeyDictionary

from actors.policies.base import RankingPolicy
from actors.policies.bots.moment import Moment
from actors.view import View
from engine.kernel.decide import Refusal, check
from events.command import Command
from events.event import Point


class _Ticket:
    """A view holds this in place of its moment, so that no attribute leads to the real game."""

    def __deepcopy__(self, memo: object) -> Self:
        return self


_moments: WeakKeyDictionary[_Ticket, Moment] = WeakKeyDictionary()


class BotView:
    """One moment as one character knows it. It is a copy: changing it changes no game."""

    def __init__(self, view: View, greedy: RankingPolicy | Command) -> None:
        self.name = view.name
        self._ticket = _Ticket()
        _moments[self._ticket] = Moment(view, greedy)

    def __repr__(self) -> str:
        return f"<View of {self.name}: round {self.state['round']}, turn {self.state['turn']}>"

    @cached_property
    def state(self) -> dict[str, Any]:
        return _moments[self._ticket].view.snapshot()

    @cached_property
    def offer(self) -> dict[str, Any] | None:
        return _moments[self._ticket].view.prompt()

    @cached_property
    def news(self) -> list[dict[str, Any]]:
        return _moments[self._ticket].view.news()

    @cached_property
    def greedy(self) -> Command:
        return _moments[self._ticket].greedy()

    @cached_property
    def random(self) -> Random:
        return Random(_moments[self._ticket].view.stream().below(1 << 62))

    @property
    def me(self) -> dict[str, Any]:
        me: dict[str, Any] = self.state["characters"][self.name]
        return me

    @cached_property
    def allies(self) -> dict[str, dict[str, Any]]:
        """The others of the team who are on the board, standing or not."""
        return {
            name: other
            for name, other in self.state["characters"].items()
            if other["team"] == self.me["team"] and other["at"] and name != self.name
        }

    @cached_property
    def opponents(self) -> dict[str, dict[str, Any]]:
        """Those of other teams who are standing, with their `wounds`."""
        return {
            name: self.state["characters"][name] | {"wounds": wounds}
            for name, wounds in _moments[self._ticket].opponents_wounds().items()
        }

    @cached_property
    def abilities(self) -> dict[str, dict[str, Any]]:
        """The character's own, with the keys that a scenario gives them."""
        return _moments[self._ticket].abilities()

    @cached_property
    def board(self) -> dict[str, Any]:
        return _moments[self._ticket].board_plan()

    @cached_property
    def candidates(self) -> list[Command]:
        """A bounded list of legal commands. It has every answer to an offer, or else "end"."""
        return _moments[self._ticket].candidates()

    def check(self, command: Command) -> Refusal | None:
        """Why the rules would refuse a command, if they would."""
        if command.actor != self.name:
            return Refusal("core.turn_order", f"{self.name} gives only their own commands.")
        to = None if command.to is None else _point(command.to)
        plain = Command(self.name, command.action, (*command.targets,), (*command.using,), to)
        return check(_moments[self._ticket].world, plain)

    def distance(self, start: Point, end: Point) -> int:
        return _moments[self._ticket].board.distance(start, end)

    def sees(self, start: Point, end: Point) -> bool:
        return _moments[self._ticket].board.sees(_point(start), _point(end))


def _point(spot: Point) -> Point:
    """The state gives spots as lists."""
    return int(spot[0]), int(spot[1])

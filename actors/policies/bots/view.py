"""What a user's bot is given. It rests on a guessed world, so it holds nothing that is hidden."""

from functools import cached_property
from random import Random
from typing import Any

from actors.policies.bots.world import sealed_world
from actors.view import View
from engine.kernel.candidates import candidates
from engine.kernel.decide import Refusal, check
from engine.scenario.shape import to_data
from events.command import Command
from events.event import Point


class BotView:
    """One moment as one character knows it. It is a copy: changing it changes no game."""

    def __init__(self, view: View, greedy: Command) -> None:
        self._world = sealed_world(view)
        self.name = view.name
        self.offer = view.prompt()
        self.state = view.snapshot()
        self.news = view.news()
        self.greedy = greedy
        self.random = Random(view.stream().below(1 << 62))

    def __repr__(self) -> str:
        return f"<View of {self.name}: round {self.state['round']}, turn {self.state['turn']}>"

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
            other.name: self.state["characters"][other.name] | {"wounds": other.wounds}
            for other in self._world.opponents(self._world.characters[self.name])
        }

    @cached_property
    def abilities(self) -> dict[str, dict[str, Any]]:
        """The character's own, with the keys that a scenario gives them."""
        rules = self._world.rules
        return {
            name: to_data(rules.abilities[name]) | {"range": rules.ranges[name]}
            for name in self._world.characters[self.name].usable
        }

    @cached_property
    def board(self) -> dict[str, Any]:
        plan: dict[str, Any] = to_data(self._world.rules.scenario.board)
        return plan

    @cached_property
    def candidates(self) -> list[Command]:
        """A bounded list of legal commands. It has every answer to an offer, or else "end"."""
        return candidates(self._world, self.name)

    def check(self, command: Command) -> Refusal | None:
        """Why the rules would refuse a command, if they would."""
        if command.actor != self.name:
            return Refusal("core.turn_order", f"{self.name} gives only their own commands.")
        to = None if command.to is None else _point(command.to)
        plain = Command(self.name, command.action, (*command.targets,), (*command.using,), to)
        return check(self._world, plain)

    def distance(self, start: Point, end: Point) -> int:
        return self._world.rules.board.distance(start, end)

    def sees(self, start: Point, end: Point) -> bool:
        return self._world.rules.board.sees(_point(start), _point(end))


def _point(spot: Point) -> Point:
    """The state gives spots as lists."""
    return int(spot[0]), int(spot[1])

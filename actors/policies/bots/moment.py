"""Answers what a bot asks about one moment, with copies that hold nothing hidden."""

from functools import cached_property
from typing import Any

from actors.guess.world import known_board
from actors.policies.base import RankingPolicy
from actors.view import View
from engine.kernel.candidates import candidates
from engine.kernel.state import Character, State
from engine.scenario.shape import to_data
from events.command import Command


class Moment:
    """It leads to the real game, so a bot is never given one."""

    def __init__(self, view: View, greedy: RankingPolicy | Command) -> None:
        """`greedy` is the policy, or what it has chosen."""
        self._bookmark = view.bookmark()
        self._greedy = greedy
        self.board = view.board

    @property
    def view(self) -> View:
        """A bot may keep its view, and first read a part of it some turns later."""
        view = self._bookmark()
        self._bookmark = view.bookmark()
        return view

    @cached_property
    def world(self) -> State:
        """With a guess for all that is hidden. It is dear, so few answers rest on it."""
        return self.view.guess()

    def greedy(self) -> Command:
        greedy = self._greedy
        return greedy if isinstance(greedy, Command) else greedy.choose(self.view)

    def opponents_wounds(self) -> dict[str, int]:
        return {other.name: other.wounds for other in self.view.ask(State.opponents)}

    def abilities(self) -> dict[str, dict[str, Any]]:
        view = self.view
        return {
            name: to_data(view.abilities[name]) | {"range": view.ranges[name]}
            for name in view.me.usable
        }

    def board_plan(self) -> dict[str, Any]:
        plan: dict[str, Any] = to_data(self.view.ask(known_board))
        return plan

    def candidates(self) -> list[Command]:
        view = self.view
        if view.ask(_candidates_tell_nothing):
            return view.ask(lambda state, me: candidates(state, me.name))
        return candidates(self.world, view.name)


def _candidates_tell_nothing(state: State, me: Character) -> bool:
    """Whether those of the real game are the ones that a guessed world would give.

    Between fights they name skills to buy, which may be on hidden sheets. In a fight no bundled
    mechanic bars a command for a hidden reason, but a user's own rule may.
    """
    rules = state.rules
    if state.phase != "fight":
        return False
    if rules.ruleset.is_bundled:
        return True
    declared = (*rules.attributes.values(), *rules.declared.table_attributes.values())
    return not rules.hides_sheets and all(each.seen_by != "gm" for each in declared)

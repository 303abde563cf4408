"""Plays an option out for about a round, with greedy in every seat, and judges the result."""

from collections import defaultdict
from math import isqrt

from actors.memory import Memory
from actors.policies.greedy import GreedyPolicy
from actors.view import View
from engine.game import Game
from engine.state import Character, State
from events.command import Command

_STEPS_IN_A_TURN = 4
# In a crowd, a rollout stops short of a whole round.
_MOST_TURNS = 10

# A fighter with the usual HP is worth 1,000, of which this much is for being up at all.
_STANDING = 300
_HEALTH = 700
_VICTORY = 500
_POINT_IN_RESERVE = 12
_MOST_IN_RESERVE = 12


class Rollouts:
    def __init__(self, world: State, name: str, key: bytes, steps: int) -> None:
        self.steps_left = steps
        self._world = world
        self._team = world.characters[name].team
        self._key = key
        self._players: dict[str, GreedyPolicy] = defaultdict(GreedyPolicy)
        present = [each for each in world.characters.values() if each.at]
        self._usual_hp = sum(each.max_hp for each in present) // len(present)
        turns = min(sum(not each.down for each in present), _MOST_TURNS)
        self._last_turn = world.turn + turns
        # About how many steps one rollout takes.
        self.length = _STEPS_IN_A_TURN * (turns + 1)

    def play(self, command: Command, trial: int) -> int | None:
        """What `command` leads to on that trial's dice; None if the budget runs out first."""
        state = self._world.copy()
        game = Game(state.rules, b"%b%d" % (self._key, trial), state)
        view: View | None = None
        while self.steps_left:
            self.steps_left -= 1
            if game.submit(command):
                command = Command(command.actor, "end")
                continue
            name = state.active
            if name is None or state.turn > self._last_turn:
                return self._worth(state)
            if view is None or view.name != name:
                view = View(state, name, Memory(game, name))
            command = self._players[name].choose(view)
        return None

    def _worth(self, state: State) -> int:
        worth = 0
        if state.winner is not None:
            worth = _VICTORY if state.winner == self._team else -_VICTORY
        for character in state.characters.values():
            # After a fight the fallen get up, and the beaten may still stand.
            if character.hostile and state.winner in (None, character.team):
                strength = self._strength(character)
                worth += strength if character.team == self._team else -strength
        return worth

    def _strength(self, character: Character) -> int:
        """The first HP count for more than the last, so blows are best spent on one foe."""
        health = isqrt(_HEALTH**2 * (character.hp + character.temp_hp) // self._usual_hp)
        reserve = character.mp + character.psp + character.energy + character.luck + character.karma
        return _STANDING + health + _POINT_IN_RESERVE * min(reserve, _MOST_IN_RESERVE)

"""Plays an option out for about a round, with greedy in every seat, and judges the result."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, takewhile
from math import isqrt

from actors.memory import Memory
from actors.policies.greedy import GreedyPolicy
from actors.policies.search.dice import SteadyDice
from actors.view import View
from engine.kernel.decide import Refusal, decide
from engine.kernel.game import Game
from engine.kernel.resolution import answers_to
from engine.kernel.state import Character, State
from engine.planning.lessons import Lesson, Lessons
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
    def __init__(
        self, world: State, name: str, lessons: Mapping[str, Lesson], key: bytes, steps: int
    ) -> None:
        self._lessons = {name: lessons}
        self.steps_left = steps
        self._world = world
        self._team = world.characters[name].team
        self._dice = SteadyDice(key)
        self._players: dict[str, GreedyPolicy] = defaultdict(GreedyPolicy)
        present = [each for each in world.characters.values() if each.at]
        self._usual_hp = sum(each.max_hp for each in present) // len(present)
        declared = world.rules.declared
        self._reserves = [n for n in declared.resources if declared.attributes[n].resets != "turn"]
        self._places = {name: place for place, name in enumerate(world.order)}
        self._start = self._clock(world)
        self._turns = min(len(world.order) + 1, _MOST_TURNS)
        # About how many steps one rollout takes.
        standing = sum(not each.down for each in present)
        self.length = _STEPS_IN_A_TURN * min(standing + 1, _MOST_TURNS)

    def play(self, command: Command, trial: int) -> int | None:
        """How things stand after each turn, on average; None if the budget runs out first."""
        state = self._world.copy()
        game = Game(state.rules, b"", state)
        game.dice = self._dice
        self._dice.rewind(trial)
        view: View | None = None
        commands: Iterable[Command] = (command,)
        name: str | None = command.actor
        lessons = Lessons(self._lessons)
        total = judged = 0
        while self.steps_left and name:
            self.steps_left -= 1
            if not _submit_first_legal(game, commands):
                commands = (_default(state, name),)
                continue
            name = state.decider
            turns = self._turns if name is None else self._clock(state) - self._start
            if turns > judged:
                total += (min(turns, self._turns) - judged) * self._worth(state)
                judged = turns
            if name is None or turns >= self._turns:
                return total // self._turns
            if view is None or view.name != name:
                view = View(state, name, Memory(game, name, lessons))
            commands = chain(self._players[name].preferences(view), [_default(state, name)])
        return None

    def _clock(self, state: State) -> int:
        """Counts the turns of the fallen too, so that every rollout covers the same stretch.

        A newcomer's turn counts as part of the one before it.
        """
        if (place := self._places.get(state.active or "")) is None:
            earlier = takewhile(lambda name: name != state.active, state.order)
            place = max((self._places.get(name, 0) for name in earlier), default=0)
        return state.round * len(self._places) + place

    def _worth(self, state: State) -> int:
        worth = 0
        if state.winner is not None:
            worth = _VICTORY if state.winner == self._team else -_VICTORY
        for character in state.characters.values():
            # After a fight the fallen get up, and the beaten may still stand.
            # The summoned leave as it ends, which must not make winning look like a loss.
            has_left = state.winner and character.sheet.arrives and character.name in state.order
            is_up = character.hostile or (has_left and character.hp > 0)
            if is_up and state.winner in (None, character.team):
                strength = self._strength(character)
                worth += strength if character.team == self._team else -strength
        return worth

    def _strength(self, character: Character) -> int:
        """The first HP count for more than the last, so blows are best spent on one foe."""
        if character.sheet.arrives:
            # They are there to take blows. Valued as others are, they would only hide.
            return _HEALTH * (character.hp + character.temp_hp) // self._usual_hp
        health = isqrt(_HEALTH**2 * (character.hp + character.temp_hp) // self._usual_hp)
        reserve = sum(map(character.get, self._reserves))
        return _STANDING + health + _POINT_IN_RESERVE * min(reserve, _MOST_IN_RESERVE)


def _default(state: State, name: str) -> Command:
    return answers_to(state.offer)[0] if state.offer else Command(name, "end")


def _submit_first_legal(game: Game, commands: Iterable[Command]) -> bool:
    for command in commands:
        decision = decide(game.state, command, game.dice)
        if type(decision) is not Refusal:
            game.commit(command, decision)
            return True
    return False

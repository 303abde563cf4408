"""What each fighter could do in the turns to come, found by letting a round pass idly.

So statuses run out, fires burn and reactions go off by the rules themselves.
"""

from collections.abc import Mapping
from typing import NamedTuple

from actors.policies.forecasting.rehearsing.even_dice import EvenDice
from actors.policies.forecasting.valuing.strength import Strength
from actors.policies.search.sketching.budget import Budget
from actors.policies.search.sketching.strengths import Strengths, condition_of
from actors.view import View
from engine.effects.resolving.zones import zones_of
from engine.kernel.game import Game
from engine.kernel.resolution import answers_to
from engine.kernel.state import Character, State
from engine.mechanics.turns import actions_of
from events.command import Command

# In a crowd, the idle round stops short.
_MOST_IDLE_STEPS = 16


class Turn(NamedTuple):
    actions: int
    # Against each opponent.
    strengths: Mapping[str, Strength]


class Timetable(NamedTuple):
    # By name: the turn in progress or the next one, and any after that.
    first: Mapping[str, Turn]
    later: Mapping[str, Turn]
    # The HP that each gains or loses in the round, though nobody lifts a finger.
    drift: Mapping[str, int]


def fighters_in(state: State) -> list[Character]:
    """In the order of their turns, from the one in progress."""
    place = state.order.index(state.active) if state.active in state.order else 0
    everyone = map(state.characters.__getitem__, state.order[place:] + state.order[:place])
    return [each for each in everyone if each.hostile]


def health_of(character: Character) -> int:
    return character.hp + character.temp_hp if character.hostile else 0


def actions_in_a_turn(state: State, character: Character) -> int:
    return state.rules.adjusted(state, character, "actions", actions_of(state, character))


class Timetables:
    """One for each way in which the options of one choice can leave things."""

    def __init__(self, world: State, view: View, budget: Budget) -> None:
        self._world, self._view, self._budget = world, view, budget
        self._strengths = Strengths(world, view)
        declared = world.rules.declared
        self._stocks = [n for n in declared.resources if declared.attributes[n].resets != "turn"]
        self._at_first = self._conditions(world)
        self._made: dict[object, Timetable] = {}
        self._outputs: dict[tuple[str, str], int] = {}

    def of(self, state: State) -> Timetable:
        """Wounds, steps and falls alone call for no new one."""
        conditions = self._conditions(state)
        if conditions <= self._at_first and zones_of(state) == zones_of(self._world):
            state, conditions = self._world, self._at_first
        if (key := (conditions, zones_of(state))) not in self._made:
            self._made[key] = self._from_an_idle_round(state.copy())
        return self._made[key]

    def usual_output(self, state: State, fighter: Character) -> int:
        """The harm that they do in a turn, with no status on either side."""
        if (key := (fighter.name, fighter.team)) not in self._outputs:
            strengths, world = self._strengths, self._world
            foes = (each.name for each in fighters_in(world) if each.team != fighter.team)
            victims = [strengths.figure(world, name) for name in foes]
            self._outputs[key] = strengths.usual_output(
                strengths.figure(state, fighter.name), victims
            )
        return self._outputs[key]

    def _conditions(self, state: State) -> frozenset[object]:
        return frozenset(condition_of(e, self._stocks) for e in state.on_board if e.hostile)

    def _from_an_idle_round(self, state: State) -> Timetable:
        fighters = fighters_in(state)
        at_first = {each.name: health_of(each) for each in fighters}
        game, latest = Game(state.rules, b"", state), state.copy()
        # Every throw is a middling one.
        game.dice = EvenDice(self._view.name, 1, 1)
        first: dict[str, Turn] = {}
        for _ in range(_MOST_IDLE_STEPS):
            if state.phase != "fight" or not (name := state.active):
                break
            if not state.offer:
                latest = state.copy()
                if name in first:
                    break
                first[name] = self._turn(state, name, fighters)
            self._budget.spend()
            if game.submit(answers_to(state.offer)[-1] if state.offer else Command(name, "end")):
                break
        later = {each.name: self._turn(latest, each.name, fighters) for each in fighters}
        drift = {name: health_of(latest.characters[name]) - hp for name, hp in at_first.items()}
        if winner := state.phase != "fight" and state.fight_winner:
            drift |= {each.name: -at_first[each.name] for each in fighters if each.team != winner}
        return Timetable(later | first, later, drift)

    def _turn(self, state: State, name: str, fighters: list[Character]) -> Turn:
        strengths, actor = self._strengths, state.characters[name]
        own = strengths.figure(state, name)
        foes = (each.name for each in fighters if each.team != actor.team)
        against = {foe: strengths.between(own, strengths.figure(state, foe)) for foe in foes}
        return Turn(actions_in_a_turn(state, actor), against)

"""Greedy's forecasts of the harm that one character does to another, in a guessed world."""

import copy

from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.stand_ins.figure import Figure, fresh
from actors.policies.forecasting.valuing.strength import Strength, strength
from actors.view import View
from engine.kernel.state import Character, State


def condition_of(character: Character, resources: list[str]) -> tuple[object, ...]:
    """All that may change what they can do, or what can be done to them, but their HP and spot."""
    return (
        (character.name, character.team, character.down),
        (*character.statuses, *character.holds.values()),
        (*character.uses.items(), *map(character.get, resources)),
    )


class Strengths:
    """One choice asks for the same few hundreds of times, so each is looked up once."""

    def __init__(self, world: State, view: View) -> None:
        self._view = view
        # What was hidden has been guessed, so the forecasts may read all of it.
        self._open_rules = copy.copy(world.rules)
        self._open_rules.hides_sheets = False
        self._ahead = self._forecaster(world)
        self._resources = list(world.rules.declared.resources)
        self._figures: dict[object, Figure] = {}
        self._found: dict[tuple[int, int], Strength] = {}

    def figure(self, state: State, name: str) -> Figure:
        key = condition_of(state.characters[name], self._resources)
        if key not in self._figures:
            self._figures[key] = self._forecaster(state).figures[name]
        return self._figures[key]

    def between(self, striker: Figure, victim: Figure) -> Strength:
        """For two that `figure` gave."""
        if (key := (id(striker), id(victim))) not in self._found:
            self._found[key] = strength(self._ahead, striker, victim)
        return self._found[key]

    def usual_output(self, striker: Figure, victims: list[Figure]) -> int:
        """The harm of a turn, with no status on either side."""
        outputs = [strength(self._ahead, fresh(striker), fresh(each)).output for each in victims]
        return sum(outputs) // max(len(outputs), 1)

    def _forecaster(self, state: State) -> Forecaster:
        opened = state.among(state.characters)
        opened.rules = self._open_rules
        return Forecaster(opened, state.characters[self._view.name], self._view)

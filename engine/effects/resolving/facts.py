"""Answers conditions and sums for one moment, under the rules that always hold."""

from engine.effects.resolving import passives
from engine.effects.resolving.raw_facts import RawFacts
from engine.effects.resolving.values import EXTRA_MOVEMENT
from engine.kernel.state import Character


class Facts(RawFacts):
    __slots__ = ()

    def adjusted(self, character: Character, name: str, value: int) -> int:
        return passives.adjusted(self.program, self.state, character, name, value)

    def speed_of(self, character: Character) -> int:
        if character.get(EXTRA_MOVEMENT, 0):
            character = character.copy()
            character.put(EXTRA_MOVEMENT, 0)
        return self.program.full_speed(self.state, character)

"""Dice for the rows whose own are missing, or are not those that the rules call for."""

from attrs import evolve

from engine.dice import Dice, Faces, Reading, TypedDice
from events.event import Terms
from events.kinds.combat import Rolled

DICE_RULE = "core.dice_count"


class DiceAsPlayed(TypedDice):
    """Takes as many dice as the table threw, and shows the difference in the pool."""

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        faces, due = self._next(), sum(dice for _, dice in pool)
        assert not isinstance(faces, str)
        thrown = len(list(reading.rethrows.dice(faces)) if reading.rethrows else faces)
        if thrown and thrown != due:
            pool += (("the GM's ruling", thrown - due),)
        return super().roll(roller, purpose, pool, reading, rule, sides)


class AssumedDice(Dice):
    """Only `winner` rolls well: enough for any test, but short of what a top face sets off."""

    def __init__(self, winner: str | None) -> None:
        self._winner = winner

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        rolled = super().roll(roller, purpose, pool, reading, rule, sides)
        # Dice that are taken from a total would undo the good roll.
        return rolled if rolled.amount >= 0 else evolve(rolled, faces=(), amount=0)

    def _throw(self, roller: str, purpose: str, count: int, sides: int) -> Faces:
        return (max(sides - 1, 1),) * (count + 100) if roller == self._winner else ()


class MiddlingDice(Dice):
    def _throw(self, roller: str, purpose: str, count: int, sides: int) -> Faces:
        return ((sides + 1) // 2,) * count

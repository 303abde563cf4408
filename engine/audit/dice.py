"""Dice for the rows whose own are missing, or are not those that the rules call for."""

from collections.abc import Sequence

from engine.dice import Dice, Faces, Reading, TypedDice
from events.event import Terms
from events.kinds.combat import Rolled


class DiceAsPlayed(TypedDice):
    """Takes as many dice as the table threw, and shows the difference in the pool."""

    def __init__(self, groups: Sequence[Faces]) -> None:
        super().__init__(groups)
        self._thrown = iter(groups)

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        thrown, due = len(next(self._thrown, ())), sum(dice for _, dice in pool)
        if thrown and thrown != due:
            pool += (("the GM's ruling", thrown - due),)
        return super().roll(roller, purpose, pool, reading, rule, sides)


class AssumedDice(Dice):
    """Only `winner` rolls well: enough for any test, but short of what a top face sets off."""

    def __init__(self, winner: str | None) -> None:
        self._winner = winner

    def _throw(self, roller: str, purpose: str, count: int, sides: int) -> Faces:
        return (max(sides - 1, 1),) * (count + 100) if roller == self._winner else ()

"""Dice for a real table's rolls that come after an offer, or with no command at all."""

from engine.dice import Dice, Faces, Reading, TypedDice
from events.event import Terms
from events.kinds.combat import Rolled


class CarriedDice(TypedDice):
    """Those left over from a command that an offer broke into. A reaction may make some needless,
    and may call for more, which the session then rolls."""

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        if self.behind and not self._next():
            self._used += 1
            return self.behind.roll(roller, purpose, pool, reading, rule, sides)
        return super().roll(roller, purpose, pool, reading, rule, sides)


class NoDiceError(Exception):
    def __init__(self, roller: str, purpose: str) -> None:
        self.roller, self.purpose = roller, purpose


class NoDice(Dice):
    """At a real table the session rolls for nobody, so whoever has to roll is asked."""

    def _throw(self, roller: str, purpose: str, count: int, sides: int) -> Faces:
        raise NoDiceError(roller, purpose)

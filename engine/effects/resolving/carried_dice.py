"""Dice for a real table's rolls that come after an offer, or with no command at all."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from engine.dice import Dice, Faces, Reading, TypedDice, WrongDiceError
from events.event import Event, Terms
from events.kinds.combat import Rolled

if TYPE_CHECKING:
    from engine.effects.resolving.frames import AnyFrame
    from engine.effects.resolving.stack import Stack

Step = Callable[["Stack", Any], list[Event]]


class CarriedDice(TypedDice):
    """Those left over from a command that an offer broke into. A reaction may make some needless,
    and may call for others, which the session then rolls."""

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        try:
            return super().roll(roller, purpose, pool, reading, rule, sides)
        except WrongDiceError:
            # To refuse the answer would leave an offer that nobody can close.
            if self.behind is None:
                raise
            return self.behind.roll(roller, purpose, pool, reading, rule, sides)


class Overseer:
    """For dice that take each of the stack's steps in hand, as an audit's and `explain`'s do."""

    def oversee(self, stack: Stack, frame: AnyFrame, step: Step) -> list[Event]:
        return step(stack, frame)

    def put_off(self) -> str:
        """Whatever they want back, in a `Typed` frame, once an offer has been answered."""
        return ""

    def caught(self, in_area: tuple[str, ...]) -> tuple[str, ...]:
        """Whom an ability reaches, given those for whom the rules have it."""
        return in_area


class NoDiceError(Exception):
    def __init__(self, roller: str, purpose: str) -> None:
        self.roller, self.purpose = roller, purpose


class NoDice(Dice):
    """At a real table the session rolls for nobody, so whoever has to roll is asked."""

    def _throw(self, roller: str, purpose: str, count: int, sides: int) -> Faces:
        raise NoDiceError(roller, purpose)

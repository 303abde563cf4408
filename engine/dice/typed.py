"""Dice that a real table threw and typed in."""

from collections.abc import Sequence

from engine.dice.base import Dice
from engine.dice.counting import Faces
from engine.dice.readings import Reading
from engine.dice.rethrows import Rethrows
from engine.words import counted
from events.command import Group
from events.event import Terms
from events.kinds.combat import Rolled


class WrongDiceError(Exception):
    """The typed dice are not those that the rules call for."""


class TypedDice(Dice):
    """Faces read off physical dice, or scripted by a test."""

    def __init__(self, groups: Sequence[Group], behind: Dice | None = None) -> None:
        """`behind` are the session's own, for what an answer resumes of a command with none."""
        self.behind = behind
        self._groups = groups
        self._used = 0

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        try:
            return super().roll(roller, purpose, pool, reading, rule, sides)
        except WrongDiceError as error:
            why = ", ".join(f"{name} {dice}" for name, dice in pool)
            raise WrongDiceError(f"{error} The pool is {why or 'empty'}.") from None

    def _next(self) -> Group:
        return self._groups[self._used] if self._used < len(self._groups) else ()

    def _throw_again(
        self, roller: str, purpose: str, count: int, sides: int, rethrows: Rethrows
    ) -> Faces:
        faces = self._throw(roller, purpose, len(self._next()), sides)
        if len(list(rethrows.dice(faces))) != count or rethrows.first(count, faces) != faces:
            raise WrongDiceError(
                f"{roller}'s {purpose} roll takes {counted(count, 'die', 'dice')}, each followed "
                f"by its re-roll or explosions, which '{' '.join(map(str, faces))}' is not."
            )
        return faces

    def _throw(self, roller: str, purpose: str, count: int, sides: int) -> Faces:
        faces = self._next()
        self._used += 1
        if isinstance(faces, str):
            raise WrongDiceError(f"Only an audit takes a reading such as '{faces[:40]}'.")
        if len(faces) != count:
            raise WrongDiceError(
                f"{roller}'s {purpose} roll takes {counted(count, 'die', 'dice')}, "
                f"and {len(faces)} {'was' if len(faces) == 1 else 'were'} typed."
            )
        if wrong := [face for face in faces if not 1 <= face <= sides]:
            raise WrongDiceError(f"A d{sides} cannot show {wrong[0]}.")
        return faces

    def take_rest(self) -> list[Group]:
        """Those not yet used, which an offer has put off."""
        rest, self._used = list(self._groups[self._used :]), max(self._used, len(self._groups))
        return rest

    def take_if_unused(self) -> list[Group]:
        return [] if self._used else [faces for faces in self.take_rest() if faces]

    def check_all_used(self) -> None:
        if any(self._groups[self._used :]):
            raise WrongDiceError(
                f"The rules call for {self._used or 'no'} roll{'' if self._used == 1 else 's'} "
                f"here, and the dice typed make {len(self._groups)}."
            )

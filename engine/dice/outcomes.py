"""All that can come of something that rolls dice, each with its exact odds."""

from collections.abc import Callable
from math import lcm
from typing import Any, TypeVar

from engine.dice.base import Dice
from engine.dice.counting import Faces
from engine.dice.distribution import UnknownOddsError
from engine.dice.expression import dice_in
from engine.dice.readings import Reading
from events.event import Terms
from events.kinds.combat import Rolled

Outcome = TypeVar("Outcome")
Results = tuple[int, ...]
_MOST_OUTCOMES = 2_000
# One result stands for many throws. So reading its faces is an error, and not a wrong answer.
_NO_FACES: Any = None


def outcomes_of(play: Callable[[Dice], Outcome], rounded: int = 0) -> list[tuple[Outcome, int]]:
    """Calls `play` for each result of each roll. Gives what it returns, and in how many ways.

    The odds of the first so many rolls are `rounded` to thousandths.
    """
    found: list[tuple[Outcome, int, int]] = []
    waiting: list[Results] = [()]
    while waiting:
        if len(found) + len(waiting) > _MOST_OUTCOMES:
            raise UnknownOddsError("These rolls have too many results to try each one.")
        dice = _Branch(waiting.pop(), waiting, rounded)
        found.append((play(dice), dice.ways, dice.throws))
    whole = lcm(*[throws for _, _, throws in found])
    return [(outcome, ways * whole // throws) for outcome, ways, throws in found]


class _Branch(Dice):
    """Gives the `results` in order. A later roll has its lowest, and leaves the rest `waiting`."""

    def __init__(self, results: Results, waiting: list[Results], rounded: int) -> None:
        self._results, self._waiting, self._rounded, self._rolls = results, waiting, rounded, 0
        self.ways = self.throws = 1

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        odds = reading.odds(dice_in(pool), sides)
        if self._rolls < self._rounded:
            odds = odds.in_thousandths
        if self._rolls == len(self._results):
            self._results, *others = [(*self._results, result) for result in odds.ways]
            self._waiting += others
        result = self._results[self._rolls]
        self._rolls += 1
        self.ways *= odds.ways[result]
        self.throws *= odds.throws
        return Rolled(roller, purpose, pool, sides, _NO_FACES, reading.name, result, rule)

    def _throw(self, roller: str, purpose: str, count: int, sides: int) -> Faces:
        raise UnknownOddsError("These dice give results, and no faces.")

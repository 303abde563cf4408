"""A dice expression, such as `2d20kh1 + might`: what it throws, its odds, and its words."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Self

from attrs import evolve, field, frozen

from engine import limits
from engine.dice.distribution import Distribution
from engine.dice.readings import MINUS, MOST_SIDES, Reading
from engine.words import summed
from events.errors import TurnwrightError, suggestion
from events.event import Terms
from events.kinds.combat import Rolled

# What a plain number is called among the terms of a pool, of a bonus, and of a die's size.
DICE, BONUS, SIDES = "dice", "bonus", "sides"
# Starts a term that still waits for its score, and holds only its sign.
NAMED = "@"


def is_a_sum(name: str) -> bool:
    """In quotes, a rule's dice can hold a sum in the place of a name, as in ("level / 2")d6."""
    return "/" in name or "*" in name or "(" in name


def dice_in(pool: Terms) -> int:
    """How many dice a pool throws, before any is thrown again."""
    count = 0
    for _, dice in pool:
        count += dice
    return min(max(count, 0), limits.POOL)


def _filled(terms: Terms, plain: str, score: Callable[[str], int]) -> Terms:
    filled = []
    for name, n in terms:
        if name[0] == NAMED:
            filled.append((plain if is_a_sum(name) else name[1:], n * score(name[1:])))
        else:
            filled.append((name, n))
    return tuple(filled)


@frozen
class DiceTerm:
    """Dice of one size that are read together. `pool` adds up to their number."""

    pool: Terms
    sides: int
    reading: Reading
    # For a die whose sides vary: what adds up to them, and how a die of any size is read.
    size: Terms = field(default=(), eq=False, kw_only=True)
    reading_for: Callable[[int], Reading] | None = field(default=None, eq=False, kw_only=True)

    def given(self, score: Callable[[str], int]) -> "DiceTerm":
        pool = _filled(self.pool, DICE, score)
        if not self.size:
            return DiceTerm(pool, self.sides, self.reading)
        return self.made_of(pool, _filled(self.size, SIDES, score))

    def made_of(self, pool: Terms, size: Terms) -> "DiceTerm":
        if not self.reading_for:
            return DiceTerm(pool, self.sides, self.reading)
        sides = min(max(sum(n for _, n in size), 1), MOST_SIDES)
        return evolve(self, pool=pool, sides=sides, reading=self.reading_for(sides), size=size)

    def odds(self) -> Distribution:
        return self.reading.odds(dice_in(self.pool), self.sides)

    def __str__(self) -> str:
        return f"{dice_in(self.pool)}d{self.sides}"


@frozen
class Expression:
    """Made by `parse_dice`. It can be rolled once it is `given` a score for each of `names`."""

    dice: tuple[DiceTerm, ...]
    bonus: Terms
    names: frozenset[str]
    # Whether a modifier adds dice to the first term, and not points to the total.
    is_pool: bool
    # Each with its source, and negative for a disadvantage. They become dice as it is rolled.
    advantages: Terms = ()

    def given(self, score: Callable[[str], int]) -> Self:
        """With a number for each name."""
        if not self.names:
            return self
        dice = [each.given(score) for each in self.dice]
        bonus = _filled(self.bonus, BONUS, score)
        return type(self)(tuple(dice), bonus, frozenset(), self.is_pool, self.advantages)

    def bonus_given(self, score: Callable[[str], int]) -> int:
        """All that it adds to its dice."""
        total = 0
        for name, n in self.bonus:
            total += n * score(name[1:]) if name[0] == NAMED else n
        return total

    @property
    def modifiable(self) -> Terms:
        """The terms that a modifier joins."""
        return self.dice[0].pool if self.is_pool else self.bonus

    def modified(self, terms: Terms) -> Self:
        """With `terms` in the place of those that are `modifiable`."""
        if self.is_pool:
            return evolve(self, dice=(evolve(self.dice[0], pool=terms), *self.dice[1:]))
        return self if terms == self.bonus else evolve(self, bonus=terms)

    def odds(self, scores: Mapping[str, int] | None = None) -> Distribution:
        """Raises `UnknownOddsError` past the limits."""
        known = self._given_all(scores or {})
        certain = Distribution({sum(points for _, points in known.bonus): 1})
        return sum((term.odds() for term in known.dice), certain)

    def describe(self, scores: Mapping[str, int] | None = None) -> str:
        """Such as "2d20 (keeping the highest) + might 3"."""
        known = self._given_all(scores or {})
        parts = []
        for term in known.dice:
            source = summed(term.pool) if [name for name, _ in term.pool] != [DICE] else ""
            notes = "; ".join(filter(None, (source, term.reading.manner)))
            sign = "−" if term.reading.name.startswith(MINUS) else "+"
            parts.append(f"{sign} {term} ({notes})" if notes else f"{sign} {term}")
        if known.bonus:
            parts.append(f"+ {summed(known.bonus)}".replace("+ −", "−"))
        return " ".join(parts).removeprefix("+ ")

    def _given_all(self, scores: Mapping[str, int]) -> Self:
        if missing := sorted(self.names - scores.keys()):
            hint = suggestion(missing[0], scores) if scores else ""
            raise TurnwrightError(f"The dice need a number for '{missing[0]}'. {hint}".strip())
        return self.given(scores.__getitem__)


class Roll(NamedTuple):
    """An expression as it fell: one event for each term of dice."""

    roller: str
    rule: str
    expression: Expression
    events: tuple[Rolled, ...]

    @property
    def terms(self) -> Terms:
        """What the total is made of, such as (("2d6", 7), ("might", 3))."""
        dice = zip(self.expression.dice, self.events, strict=True)
        return (*((str(term), rolled.amount) for term, rolled in dice), *self.expression.bonus)

    @property
    def natural(self) -> int:
        """The result of the first term of dice alone, as in "a natural 20"."""
        return self.events[0].amount if self.events else 0

    @property
    def total(self) -> int:
        total = 0
        for rolled in self.events:
            total += rolled.amount
        for _, points in self.expression.bonus:
            total += points
        return total

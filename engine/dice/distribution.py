"""Exact odds: every result of a roll, with how many of the equally likely throws give it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property

from events.errors import TurnwrightError

# Multiplications of small numbers in one calculation, which keeps it to about a second.
MOST_STEPS = 3_000_000


class UnknownOddsError(TurnwrightError):
    """The odds cannot be worked out within the limits. The dice can still be rolled."""


def limit_work(steps: int, bits: int) -> None:
    """Refuse `steps` on numbers of so many `bits`, if that would take too long."""
    if steps * (1 + bits // 500) > MOST_STEPS:
        raise UnknownOddsError("These dice can fall in too many ways to work out their odds.")


class Distribution:
    """`ways` maps each possible result, from the lowest up, to its share of `throws`."""

    def __init__(self, ways: Mapping[int, int]) -> None:
        self.ways = {result: ways[result] for result in sorted(ways) if ways[result]}
        self.throws = sum(self.ways.values())

    def chance(self, holds: Callable[[int], bool]) -> Fraction:
        return Fraction(sum(n for result, n in self.ways.items() if holds(result)), self.throws)

    def exactly(self, result: int) -> Fraction:
        return Fraction(self.ways.get(result, 0), self.throws)

    def at_least(self, lowest: int) -> Fraction:
        return self.chance(lambda result: result >= lowest)

    def at_most(self, highest: int) -> Fraction:
        return self.chance(lambda result: result <= highest)

    def average(self, worth: Callable[[int], int]) -> Fraction:
        return Fraction(sum(worth(result) * n for result, n in self.ways.items()), self.throws)

    @cached_property
    def mean(self) -> Fraction:
        return self.average(lambda result: result)

    @cached_property
    def variance(self) -> Fraction:
        return self.average(lambda result: result * result) - self.mean**2

    @cached_property
    def in_thousandths(self) -> Distribution:
        """With the chance of each result or more rounded down."""
        shares = {result: int(1000 * self.at_least(result)) for result in self.ways}
        return Distribution({r: n - int(1000 * self.at_least(r + 1)) for r, n in shares.items()})

    def map(self, change: Callable[[int], int]) -> Distribution:
        ways: Counter[int] = Counter()
        for result, count in self.ways.items():
            ways[change(result)] += count
        return Distribution(ways)

    def __neg__(self) -> Distribution:
        return self.map(lambda result: -result)

    def __add__(self, other: Distribution | int) -> Distribution:
        """The sum with a number, or with another roll that is made apart from this one."""
        if isinstance(other, int):
            return self.map(lambda result: result + other)
        limit_work(len(self.ways) * len(other.ways), (self.throws * other.throws).bit_length())
        ways: Counter[int] = Counter()
        for mine, count in self.ways.items():
            for theirs, other_count in other.ways.items():
                ways[mine + theirs] += count * other_count
        return Distribution(ways)

    def __sub__(self, other: Distribution | int) -> Distribution:
        return self + -other

    def __repr__(self) -> str:
        return f"Distribution({self.ways})"

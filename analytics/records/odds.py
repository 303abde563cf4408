"""What fair dice do: the chances of their sums, of counts of one face, and of streaks."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import exp, lcm, lgamma, log, log2, sqrt
from statistics import NormalDist
from typing import NamedTuple

# Counting every way for the dice to fall takes about 10 ms at this size.
_MOST_BITS = 400_000
# Counts further than this many standard deviations from the mean have no weight in a float.
_REACH = 12


class Throw(NamedTuple):
    """A fair die. With `best_of` 2 it is the higher of two, and with -2 the lower."""

    sides: int
    best_of: int = 1

    def ways(self, face: int) -> int:
        rank = face if self.best_of > 0 else self.sides + 1 - face
        return int(rank ** abs(self.best_of) - (rank - 1) ** abs(self.best_of))

    def chance(self, face: int) -> float:
        return self.ways(face) / int(self.sides ** abs(self.best_of))

    def height(self, face: int) -> Fraction:
        """How far up its range a face lies, which puts dice of every size on one scale."""
        return Fraction(2 * face - 1, 2 * self.sides)


class Tails(NamedTuple):
    """The chances of a result at most as high as the one seen, and at least as high."""

    below: float
    above: float

    @property
    def either(self) -> float:
        return min(1.0, 2 * min(self))


Throws = Mapping[Throw, int]


def mean_and_spread(throws: Throws) -> tuple[float, float]:
    """Of the sum of the heights."""
    mean = sum(count * _moments(throw)[0] for throw, count in throws.items())
    return mean, sqrt(sum(count * _moments(throw)[1] for throw, count in throws.items()))


@lru_cache(maxsize=256)
def _moments(throw: Throw) -> tuple[float, float]:
    faces = [(throw.chance(face), (face - 0.5) / throw.sides) for face in range(1, throw.sides + 1)]
    mean = sum(chance * height for chance, height in faces)
    return mean, sum(chance * (height - mean) ** 2 for chance, height in faces)


def sum_tails(throws: Throws, least: Fraction, most: Fraction) -> Tails:
    """For heights whose sum is known to lie from `least` to `most`, each tail at its largest.

    Exact for up to about 65 d20s, or 30 mixed dice. Beyond that it is the normal curve's.
    """
    steps = lcm(*(throw.sides for throw in throws))
    bits = 2 + int(sum(n * abs(throw.best_of) * log2(throw.sides) for throw, n in throws.items()))
    if bits * steps * sum(throws.values()) > _MOST_BITS:
        curve, half_step = NormalDist(*mean_and_spread(throws)), 1 / (2 * steps)
        mirrored = 2 * curve.mean - float(least)
        return Tails(curve.cdf(float(most) + half_step), curve.cdf(mirrored + half_step))

    ways = _ways(frozenset(throws.items()), bits, steps)
    floor = sum(count * throw.height(1) for throw, count in throws.items())

    def from_(height: Fraction, further: int = 0) -> int:
        # As in casting out nines, the remainder is the sum of the digits.
        return (ways >> bits * (int((height - floor) * steps) + further)) % ((1 << bits) - 1)

    total = ways % ((1 << bits) - 1)
    return Tails((total - from_(most, 1)) / total, from_(least) / total)


@lru_cache(maxsize=64)
def _ways(throws: frozenset[tuple[Throw, int]], bits: int, steps: int) -> int:
    """The ways to throw each sum are the digits of one number, so multiplying adds a die."""
    ways = 1
    for throw, count in throws:
        stride = bits * steps // throw.sides
        ways *= sum(throw.ways(at + 1) << (stride * at) for at in range(throw.sides)) ** count
    return ways


def count_tails(tries: Mapping[float, int], least: int, most: int) -> Tails:
    """As `sum_tails`, for how many tries succeed. `tries` counts those of each chance."""
    chances = {0: 1.0}
    for chance, count in tries.items():
        added = _binomial(count, chance)
        joined: dict[int, float] = defaultdict(float)
        for before, first in chances.items():
            for more, second in added.items():
                joined[before + more] += first * second
        chances = joined
    return Tails(
        min(1.0, sum(chance for count, chance in chances.items() if count <= most)),
        min(1.0, sum(chance for count, chance in chances.items() if count >= least)),
    )


def _binomial(tries: int, chance: float) -> dict[int, float]:
    middle, reach = tries * chance, _REACH * (1 + sqrt(tries * chance * (1 - chance)))
    return {
        count: exp(
            lgamma(tries + 1)
            - lgamma(count + 1)
            - lgamma(tries - count + 1)
            + count * log(chance)
            + (tries - count) * log(1 - chance)
        )
        for count in range(max(0, int(middle - reach)), min(tries, int(middle + reach)) + 1)
    }


@lru_cache(maxsize=4096)
def streak_chance(tosses: int, length: int) -> float:
    """The chance that so many tosses of a coin hold `length` heads in a row."""
    if not 0 < length <= tosses:
        return float(length <= 0)
    # The first such streak ends at a toss if a tail came just before it, and no streak before that.
    within = [0.0] * length + [0.5**length]
    fresh = 0.5 ** (length + 1)
    for before in range(tosses - length):
        within.append(within[-1] + (1 - within[before]) * fresh)
    return within[-1]


def usual_streak(tosses: int) -> int:
    """The median of the longest streak of heads."""
    length = max(0, tosses.bit_length() - 3)
    while streak_chance(tosses, length + 1) >= 0.5:
        length += 1
    return length

"""Exact chances, counted over all the ways that the dice could fall."""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, perm

from engine.rulebook import Rulebook
from events.kinds.combat import Rolled

# Past this many dice times sides no scenario can go, only a forged log.
_MOST_FACES = 6_000


def ways(rules: Rulebook, roll: Rolled) -> tuple[int, ...] | None:
    """For each result from 0 up, how many throws give it. None for a reading that is not known."""
    dice, sides = len(roll.faces), roll.sides
    if sides < 1 or max(dice, 1) * sides > _MOST_FACES:
        return None
    if roll.reading == "hits" and "rings.hit_face" in rules.options:
        return hit_ways(dice, sides, min(rules.options["rings.hit_face"] - 1, sides))
    if roll.reading == "double":
        return double_ways(dice, sides)
    return sum_ways(dice, sides) if roll.reading == "sum" else None


@lru_cache(maxsize=256)
def hit_ways(dice: int, sides: int, misses: int) -> tuple[int, ...]:
    return tuple(
        comb(dice, hits) * (sides - misses) ** hits * misses ** (dice - hits)
        for hits in range(dice + 1)
    )


@lru_cache(maxsize=256)
def double_ways(dice: int, sides: int) -> tuple[int, ...]:
    def at_most(face: int) -> int:
        """Throws in which no higher face shows twice."""
        higher = sides - face
        return sum(
            comb(higher, shown) * perm(dice, shown) * face ** (dice - shown)
            for shown in range(min(higher, dice) + 1)
        )

    counts = [at_most(face) for face in range(sides + 1)]
    return tuple(count - below for count, below in zip(counts, [0, *counts], strict=False))


@lru_cache(maxsize=256)
def sum_ways(dice: int, sides: int) -> tuple[int, ...]:
    counts = [1]
    for _ in range(dice):
        below = [0, *accumulate(counts + [0] * sides)]
        counts = [below[total] - below[max(total - sides, 0)] for total in range(len(below) - 1)]
    return tuple(counts)


def at_least(counts: tuple[int, ...], result: int) -> Fraction:
    return Fraction(sum(counts[max(result, 0) :]), sum(counts))


def exactly(counts: tuple[int, ...], result: int) -> Fraction:
    return at_least(counts, result) - at_least(counts, result + 1)


def percent(chance: Fraction | float) -> str:
    """Never rounded to certain or to impossible."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{float(chance):.1%}".replace(".0%", "%")

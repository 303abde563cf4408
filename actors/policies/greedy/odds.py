"""Exact chances, in thousandths. Whole numbers, so that every machine chooses alike."""

from functools import lru_cache
from math import comb, perm

CERTAIN = 1000
_remembered = lru_cache(maxsize=20_000)


@_remembered
def _hit_weights(dice: int, face: int) -> tuple[int, ...]:
    """For each count of hits, how many of the 6**dice throws give it."""
    hitting, missing = 7 - face, face - 1
    return tuple(
        comb(dice, hits) * hitting**hits * missing ** (dice - hits) for hits in range(dice + 1)
    )


@_remembered
def hits_at_least(dice: int, needed: int, face: int) -> int:
    dice = max(dice, 0)
    chance: int = CERTAIN * sum(_hit_weights(dice, face)[needed:]) // 6**dice
    return chance


@_remembered
def more_hits(dice: int, against: int, face: int) -> int:
    weights = _hit_weights(against, face)
    total = sum(weight * hits_at_least(dice, hits + 1, face) for hits, weight in enumerate(weights))
    chance: int = total // 6**against
    return chance


@_remembered
def share_of_hp_by_hits(dice: int, damage: int, defence: int, hp: int, face: int) -> int:
    """The share of `hp` that a RINGS attack takes on average; `damage` is net of layers."""
    dice = max(dice, 0)
    weights = _hit_weights(dice, face)
    total = sum(
        weights[hits] * min(max(damage + hits - defence, 0), hp)
        for hits in range(defence, dice + 1)
    )
    share: int = CERTAIN * total // (hp * 6**dice)
    return share


@_remembered
def double_at_least(dice: int, face: int) -> int:
    dice, high = max(dice, 0), 7 - max(face, 1)
    if high <= 0:
        return 0
    # No double among the high faces: each of them shows once at most.
    without = sum(
        comb(dice, shown) * perm(high, shown) * (6 - high) ** (dice - shown)
        for shown in range(min(dice, high) + 1)
    )
    chance: int = CERTAIN * (6**dice - without) // 6**dice
    return chance


@_remembered
def higher_double(dice: int, against: int) -> int:
    total = 0
    for face in range(1, 7):
        exactly = double_at_least(dice, face) - double_at_least(dice, face + 1)
        total += exactly * (CERTAIN - double_at_least(against, face))
    return total // CERTAIN

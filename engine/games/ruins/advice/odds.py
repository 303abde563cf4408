"""The chances of doubles, in thousandths and rounded down."""

from functools import lru_cache

from engine.dice import DOUBLE
from engine.planning.situation import CERTAIN


@lru_cache(maxsize=20_000)
def double_at_least(dice: int, face: int) -> int:
    return int(CERTAIN * DOUBLE.odds(dice).at_least(max(face, 1)))


@lru_cache(maxsize=20_000)
def higher_double(dice: int, against: int) -> int:
    total = 0
    for face in range(1, 7):
        exactly = double_at_least(dice, face) - double_at_least(dice, face + 1)
        total += exactly * (CERTAIN - double_at_least(against, face))
    return total // CERTAIN

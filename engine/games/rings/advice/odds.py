"""The chances of hits, in thousandths and rounded down."""

from functools import lru_cache

from engine.dice import hits
from engine.planning.situation import CERTAIN


@lru_cache(maxsize=20_000)
def hits_at_least(dice: int, needed: int, face: int) -> int:
    return int(CERTAIN * hits(face).odds(dice).at_least(needed))


@lru_cache(maxsize=20_000)
def more_hits(dice: int, against: int, face: int) -> int:
    theirs = hits(face).odds(against)
    return int(theirs.average(lambda count: hits_at_least(dice, count + 1, face)))


@lru_cache(maxsize=20_000)
def share_of_hp(dice: int, damage: int, defence: int, hp: int, face: int) -> int:
    """How much of `hp` an attack takes on average; `damage` is net of layers."""

    def lost(count: int) -> int:
        return min(max(damage + count - defence, 0), hp) if count >= defence else 0

    return CERTAIN * hits(face).odds(dice).average(lost) // hp

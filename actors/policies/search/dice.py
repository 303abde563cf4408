"""Made-up dice for rollouts. Each roll is fair, but runs of luck are evened out."""

from functools import lru_cache

from actors.view import View
from engine.dice import Faces, KeyedDice, Reading, Stream, dice_in
from events.event import Terms
from events.kinds.combat import Rolled

# In the golden ratio, so that any few strides in a row spread over all the ranks.
_RANKS, _STRIDE = 377, 233


def own_key(view: View) -> bytes:
    """From the character's own chance, which tells nothing of the session's dice."""
    return view.stream().below(1 << 62).to_bytes(8)


@lru_cache(maxsize=1_000)
def _ranked_throws(count: int, sides: int, reading: Reading) -> list[tuple[int, Faces]]:
    chance = Stream(b"throws of %d d%d " % (count, sides))
    drawn = count * (reading.rethrows.most_faces if reading.rethrows else 1)
    throws = [tuple(chance.below(sides) + 1 for _ in range(drawn)) for _ in range(_RANKS)]
    if reading.rethrows:
        throws = [reading.rethrows.first(count, faces) for faces in throws]
    return sorted((reading.read(faces), faces) for faces in throws)


class SteadyDice(KeyedDice):
    """Steps through a sample of throws, ranked from worst to best, from a start drawn by lot.

    Every second trial has the opposite luck of the one before it.
    """

    def __init__(self, key: bytes) -> None:
        super().__init__(key)
        self._starts: dict[tuple[str, str, int], int] = {}
        self._trial = 0

    def rewind(self, trial: int) -> None:
        self._trial = trial
        self.counters.clear()

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        pair, mirrored = divmod(self._trial, 2)
        series = roller, purpose, pair
        if series not in self._starts:
            self._starts[series] = self.stream(*series).below(_RANKS)
        number = self.counters[roller, purpose] = self.counters.get((roller, purpose), 0) + 1
        rank = (self._starts[series] + number * _STRIDE) % _RANKS
        if mirrored:
            rank = _RANKS - 1 - rank
        count = dice_in(pool)
        amount, faces = _ranked_throws(count, sides, reading)[rank]
        return Rolled(roller, purpose, pool, sides, faces, reading.name, amount, rule)

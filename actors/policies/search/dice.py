"""Made-up dice for rollouts. Each roll is fair, but runs of luck are evened out."""

from functools import lru_cache

from engine.dice import Faces, KeyedDice, Reading, Stream
from events.event import Terms
from events.kinds.combat import Rolled

# Near the golden ratio and the root of 2, these strides spread any few steps over all the ranks.
_RANKS = 377
_NEXT_ROLL = 233
_NEXT_TRIAL = 156


@lru_cache(maxsize=1_000)
def _ranked_throws(count: int, sides: int, reading: Reading) -> list[tuple[int, Faces]]:
    chance = Stream(b"throws of %d d%d " % (count, sides))
    throws = [tuple(chance.below(sides) + 1 for _ in range(count)) for _ in range(_RANKS)]
    return sorted((reading.read(faces), faces) for faces in throws)


class SteadyDice(KeyedDice):
    """Steps through a sample of throws, ranked from worst to best, from a start drawn by lot.

    A few rollouts then show what an option is worth, where real dice would need dozens.
    """

    def __init__(self, key: bytes) -> None:
        super().__init__(key)
        self._starts: dict[tuple[str, str], int] = {}
        self._trial = 0

    def rewind(self, trial: int) -> None:
        self._trial = trial
        self.counters.clear()

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        series = roller, purpose
        if series not in self._starts:
            self._starts[series] = self.stream(*series).below(_RANKS)
        number = self.counters[series] = self.counters.get(series, 0) + 1
        rank = (self._starts[series] + number * _NEXT_ROLL + self._trial * _NEXT_TRIAL) % _RANKS
        count = max(sum(dice for _, dice in pool), 0)
        amount, faces = _ranked_throws(count, sides, reading)[rank]
        return Rolled(roller, purpose, pool, sides, faces, reading.name, amount, rule)

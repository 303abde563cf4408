"""Made-up dice on which a few trials cover all the outcomes of a roll evenly."""

from functools import lru_cache
from itertools import product

from engine import limits
from engine.dice import Faces, KeyedDice, Reading, Stream
from events.event import Terms
from events.kinds.combat import Rolled

# With more throws than this, a sample stands for them all.
_MOST_THROWS = 600


@lru_cache(maxsize=2_000)
def _spread(count: int, sides: int, reading: Reading, trials: int) -> list[tuple[int, Faces]]:
    """One throw from the middle of each equal share of them, from the worst to the best."""
    if reading.rethrows is None and sides**count <= _MOST_THROWS:
        throws = list(product(range(1, sides + 1), repeat=count))
    else:
        chance = Stream(b"throws of d%d " % sides)
        drawn = count * (reading.rethrows.most_faces if reading.rethrows else 1)
        sample = max(min(_MOST_THROWS, 10 * _MOST_THROWS // drawn), trials)
        # Die by die, so that a larger pool is a smaller one with more dice.
        columns = [[chance.below(sides) + 1 for _ in range(sample)] for _ in range(drawn)]
        throws = list(zip(*columns, strict=True))
        if reading.rethrows:
            throws = [reading.rethrows.first(count, faces) for faces in throws]
    ranked = sorted(((reading.read(faces), faces) for faces in throws), key=lambda each: each[0])
    return [ranked[(2 * trial + 1) * len(ranked) // (2 * trials)] for trial in range(trials)]


@lru_cache(maxsize=2_000)
def _shuffled(series: tuple[bool, str, int], trials: int) -> list[int]:
    chance = Stream(ascii(series).encode())
    return sorted(range(trials), key=lambda trial: chance.below(1 << 32))


class EvenDice(KeyedDice):
    """Each roll takes each share of its throws in one trial. Names have no say in which."""

    def __init__(self, lead: str, trials: int) -> None:
        super().__init__(b"rehearsal")
        self._lead, self._trials, self._trial = lead, trials, 0
        self.rolled: dict[tuple[bool, str], int] = {}

    def rewind(self, trial: int) -> None:
        self._trial, self.rolled = trial, {}

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        series = roller == self._lead, purpose
        number = self.rolled[series] = self.rolled.get(series, 0) + 1
        share = _shuffled((*series, number), self._trials)[self._trial]
        count = min(max(sum(dice for _, dice in pool), 0), limits.POOL)
        spread = _spread(count, sides, reading, self._trials) if count else None
        amount, faces = spread[share] if spread else (reading.read(()), ())
        return Rolled(roller, purpose, pool, sides, faces, reading.name, amount, rule)

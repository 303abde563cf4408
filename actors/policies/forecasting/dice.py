"""Made-up dice on which a few trials cover all the outcomes of a roll evenly."""

from collections import defaultdict
from collections.abc import Iterator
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
    alike: dict[int, list[Faces]] = defaultdict(list)
    for faces in throws:
        alike[reading.read(faces)].append(faces)
    # A middling throw stands for all with its result, so that many trials come out the same.
    usual = {result: sorted(own, key=sum)[len(own) // 2] for result, own in alike.items()}
    ranked = [result for result in sorted(alike) for _ in alike[result]]
    results = (ranked[(2 * trial + 1) * len(ranked) // (2 * trials)] for trial in range(trials))
    return [(result, usual[result]) for result in results]


@lru_cache(maxsize=2_000)
def _shuffled(series: tuple[bool, str, int], trials: int) -> list[int]:
    chance = Stream(ascii(series).encode())
    return sorted(range(trials), key=lambda trial: chance.below(1 << 32))


class EvenDice(KeyedDice):
    """Each roll takes each share of its throws in one trial. Names have no say in which."""

    def __init__(self, lead: str, trials: int) -> None:
        super().__init__(b"rehearsal")
        self._lead, self._trials, self._trial = lead, trials, 0
        self._numbers: dict[tuple[bool, str], int] = {}
        # The trials that would have rolled just as this one has so far.
        self.alike: list[int] = []

    def trials(self) -> Iterator[None]:
        """Rewinds for each. One that could only repeat an earlier one is left out."""
        waiting = list(range(self._trials))
        while waiting:
            self._trial, self._numbers, self.alike = waiting[0], {}, waiting
            yield
            waiting = [trial for trial in waiting if trial not in self.alike]

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        series = roller == self._lead, purpose
        number = self._numbers[series] = self._numbers.get(series, 0) + 1
        amount, faces = reading.read(()), tuple[int, ...]()
        if count := min(max(sum(dice for _, dice in pool), 0), limits.POOL):
            shares = _shuffled((*series, number), self._trials)
            spread = _spread(count, sides, reading, self._trials)
            amount, faces = spread[shares[self._trial]]
            self.alike = [trial for trial in self.alike if spread[shares[trial]][0] == amount]
        return Rolled(roller, purpose, pool, sides, faces, reading.name, amount, rule)

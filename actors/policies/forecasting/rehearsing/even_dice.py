"""Made-up dice on which a few trials cover all the outcomes of a roll evenly."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.dice import Faces, KeyedDice, Reading, Stream
from engine.dice.expression import dice_in
from engine.mechanics.rolls import NOT_TESTS
from events.event import Event, Terms
from events.kinds.combat import Attempted, Rolled

# With more throws than this, a sample stands for them all.
_MOST_THROWS = 600

# All that the rules can tell of a test, from its margin and from what each of its throws came to.
Grade = Callable[[int, tuple[int, ...]], object]
# Whether the lead rolls, for what, and which of those rolls it is.
_Series = tuple[bool, str, int]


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
def _shuffled(series: _Series, trials: int) -> list[int]:
    chance = Stream(ascii(series).encode())
    return sorted(range(trials), key=lambda trial: chance.below(1 << 32))


@lru_cache(maxsize=1_000)
def _by_trial(
    count: int, sides: int, reading: Reading, series: _Series, trials: int, levels: int
) -> tuple[list[int], list[Faces]]:
    """What a roll comes to in each trial, and its faces there."""
    spread = _spread(count, sides, reading, levels)
    throws = [spread[share * levels // trials] for share in _shuffled(series, trials)]
    return [amount for amount, _ in throws], [faces for _, faces in throws]


class _Throw(NamedTuple):
    event: Rolled
    # What it comes to in each trial.
    amounts: list[int]


class EvenDice(KeyedDice):
    """Each roll takes each share of its throws in one trial. Names have no say in which.

    Trials that could only come out alike are played once. To make those many, an amount has few
    `levels`; and where rules ask of a test only whether it passed, all that pass are alike.
    """

    def __init__(self, lead: str, trials: int, levels: int, grade: Grade | None = None) -> None:
        super().__init__(b"rehearsal")
        self._lead, self._trials, self._levels, self._grade = lead, trials, levels, grade
        self._waiting = list(range(trials))
        self._numbers: dict[tuple[bool, str], int] = {}
        self._throws: list[_Throw] = []

    def trials(self) -> Iterator[None]:
        """Rewinds for each. Each must be `closed`."""
        self._waiting = list(range(self._trials))
        while self._waiting:
            self._numbers, self._throws = {}, []
            yield

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        kind = roller == self._lead, purpose
        number = self._numbers[kind] = self._numbers.get(kind, 0) + 1
        if not (count := dice_in(pool)):
            return Rolled(roller, purpose, pool, sides, (), reading.name, reading.read(()), rule)
        levels, series = self._trials, (*kind, number)
        if purpose in NOT_TESTS:
            # A trial's amounts are all high or all low, which leaves their means as they are.
            levels, series = self._levels, (False, "", 0)
        amounts, faces = _by_trial(count, sides, reading, series, self._trials, levels)
        now = self._waiting[0]
        event = Rolled(roller, purpose, pool, sides, faces[now], reading.name, amounts[now], rule)
        self._throws.append(_Throw(event, amounts))
        return event

    def closed(self, events: Sequence[Event]) -> int:
        """How many trials the one that gave these events stands for."""
        alike, throws = self._waiting, {id(each.event): each for each in self._throws}
        tests = [
            (attempt, [throws.pop(id(each)) for each in rolls if id(each) in throws])
            for attempt, rolls in (_tests_in(events) if self._grade else ())
        ]
        for event, amounts in throws.values():
            alike = [trial for trial in alike if amounts[trial] == event.amount]
        for attempt, tested in tests:
            verdicts = {trial: self._verdict(attempt, tested, trial) for trial in alike}
            alike = [trial for trial in alike if verdicts[trial] == verdicts[self._waiting[0]]]
        self._waiting = [trial for trial in self._waiting if trial not in alike]
        return len(alike)

    def _verdict(self, attempt: Attempted, throws: list[_Throw], trial: int) -> object:
        assert self._grade and attempt.needs is not None
        margin = attempt.amount - attempt.needs
        for event, amounts in throws:
            margin += (amounts[trial] - event.amount) * (1 if event.actor == attempt.actor else -1)
        return self._grade(margin, tuple([amounts[trial] for _, amounts in throws]))


def _tests_in(events: Sequence[Event]) -> Iterator[tuple[Attempted, list[Rolled]]]:
    """Each attempt, with the dice that were thrown for it and against it."""
    rolls: list[Rolled] = []
    for event in events:
        if type(event) is Rolled and event.purpose not in NOT_TESTS:
            rolls.append(event)
        elif type(event) is Attempted and event.needs is not None:
            yield event, rolls
            rolls = []

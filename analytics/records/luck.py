"""Whether someone's dice ran higher or lower than fair dice do."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from operator import attrgetter
from statistics import NormalDist
from typing import Any

from attrs import evolve, frozen

from analytics.records.entries import Entry
from analytics.records.odds import Tails, Throw, mean_and_spread, sum_tails
from analytics.records.selection import Group
from analytics.records.verdicts import FALSE_ALARMS, POWER, TOO_FEW, Evidence, Verdict, verdicts
from analytics.statistics.curves import normal_critical
from analytics.statistics.interval import CONFIDENCE, Interval

# With fewer known dice nobody is judged, so a monster of one fight costs the players nothing.
FEWEST_DICE = 10
_SCALE = 20


@frozen
class Luck:
    """Averages are on a d20's scale, on which a d6's 6 is 18.8 and any fair die averages 10.5."""

    dice: int
    unrecorded: int
    average: float
    # What fair dice average when thrown as these were, and the standard deviation of that.
    expected: float
    spread: float
    tails: Tails
    evidence: Evidence
    # The `score` if every unrecorded die showed its lowest face, and its highest.
    scores: tuple[float, float]
    verdict: Verdict = TOO_FEW

    @property
    def score(self) -> float:
        """In standard deviations."""
        return (self.average - self.expected) / self.spread

    @property
    def usual(self) -> Interval:
        """Where the average of as many fair dice falls, 19 times in 20."""
        reach = normal_critical(CONFIDENCE) * self.spread
        low, high = max(1.0, self.expected - reach), min(float(_SCALE), self.expected + reach)
        return Interval(self.expected, low, high)

    @property
    def called(self) -> str:
        """Lucky, unlucky, or else how the verdict stands."""
        if self.verdict.standing != "beyond chance":
            return self.verdict.standing
        return "lucky" if self.score > 0 else "unlucky"

    def detectable(self, compared: int) -> float:
        """A lasting shift in the average that would be found 4 times in 5, were nothing missing."""
        return (bar(compared) + NormalDist().inv_cdf(POWER)) * self.spread


def bar(compared: int) -> float:
    """The score that the most extreme of so many must pass."""
    return normal_critical(1 - FALSE_ALARMS / max(1, compared))


def compare(known: Group, unrecorded: Group, key: str) -> dict[Any, Luck]:
    """The luck of each actor or each evening, from the most dice to the fewest."""
    missing = {value: group.entries for value, group in unrecorded.by(key).items()}
    found = {
        value: luck_of(group.entries, missing.get(value, ()))
        for value, group in known.by(key).items()
    }
    judged = verdicts({at: each.evidence for at, each in found.items() if each.dice >= FEWEST_DICE})
    return {at: evolve(each, verdict=judged.get(at, TOO_FEW)) for at, each in found.items()}


def over_fair(known: Sequence[Entry]) -> float:
    """How far the average lies over that of fair dice, without the cost of its odds."""
    throws, height = _thrown(known)
    return _SCALE * (height - mean_and_spread(throws)[0]) / len(known)


def luck_of(known: Sequence[Entry], unrecorded: Sequence[Entry]) -> Luck:
    throws, height = _thrown(known)
    mean, spread = mean_and_spread(throws)
    tails = widest = sum_tails(throws, height, height)

    missing = Counter(Throw(entry.sides) for entry in unrecorded)
    least = height + sum(count * throw.height(1) for throw, count in missing.items())
    most = height + sum(count * throw.height(throw.sides) for throw, count in missing.items())
    if missing:
        widest = sum_tails(throws + missing, least, most)
    whole_mean, whole_spread = mean_and_spread(throws + missing)
    return Luck(
        dice=len(known),
        unrecorded=len(unrecorded),
        average=float(_SCALE * height / len(known)) + 0.5,
        expected=_SCALE * mean / len(known) + 0.5,
        spread=_SCALE * spread / len(known),
        tails=tails,
        evidence=Evidence(tails.either, widest.either),
        scores=((least - whole_mean) / whole_spread, (most - whole_mean) / whole_spread),
    )


def _thrown(known: Sequence[Entry]) -> tuple[Counter[Throw], Fraction]:
    """The dice, and the sum of their heights. A die that is subtracted counts upside down."""
    throws: Counter[Throw] = Counter()
    halves: Counter[int] = Counter()
    alike = Counter(map(attrgetter("sides", "face", "best_of", "subtracted"), known))
    for (sides, face, best_of, subtracted), count in alike.items():
        throws[Throw(sides, -best_of if subtracted and best_of != 1 else best_of)] += count
        halves[sides] += count * (2 * (sides + 1 - face if subtracted else face) - 1)
    return throws, sum((Fraction(total, 2 * sides) for sides, total in halves.items()), Fraction())

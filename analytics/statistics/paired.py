"""Differences between two variants that played on the same dice: variant minus baseline."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import expm1, inf, log1p, sqrt
from typing import Self

from attrs import frozen

from analytics.statistics.curves import boundary, normal_critical, normal_tails
from analytics.statistics.interval import CONFIDENCE, Interval
from analytics.statistics.means import Sums, mean_interval, mean_p_value


@frozen
class PairedWins:
    """How many pairs of sessions there were, and in which of each pair a team won."""

    pairs: int
    both: int
    baseline_only: int
    variant_only: int

    def __attrs_post_init__(self) -> None:
        counts = (self.both, self.baseline_only, self.variant_only)
        if min(counts) < 0 or sum(counts) > self.pairs:
            raise ValueError(f"these counts do not add up: {self}")

    @classmethod
    def of(cls, baseline: Iterable[bool], variant: Iterable[bool]) -> Self:
        return cls.counted(Counter(zip(baseline, variant, strict=True)))

    @classmethod
    def counted(cls, won: Counter[tuple[bool, bool]]) -> Self:
        """From the number of pairs for each (won in the baseline, won in the variant)."""
        return cls(won.total(), won[True, True], won[True, False], won[False, True])


@frozen
class PairedSums:
    """A measure in each variant, and its difference within each pair."""

    baseline: Sums
    variant: Sums
    difference: Sums

    @property
    def pairing_gain(self) -> float | None:
        """How many times as many sessions independent runs would need for the same precision.

        None when every pair differs alike, since the ratio then has no finite estimate.
        """
        if self.difference.variance == 0:
            return None
        return (self.baseline.variance + self.variant.variance) / self.difference.variance


@frozen
class Difference:
    """The outcome of one comparison. Interval and p-value allow for the others made with it."""

    interval: Interval
    p_value: float
    pairing_gain: float | None

    @property
    def within_chance(self) -> bool:
        return 0 in self.interval


def simultaneous_confidence(comparisons: int, confidence: float = CONFIDENCE) -> float:
    """The confidence that each interval needs, for all of them to hold at once (Šidák).

    It errs on the safe side when the comparisons share a baseline.
    """
    return float(confidence ** (1 / comparisons))


def corrected_p_value(p_value: float, comparisons: int) -> float:
    """The chance that at least one of so many comparisons looks this striking by luck."""
    return 1.0 if p_value >= 1 else -expm1(comparisons * log1p(-p_value))


# Each rule for stopping asks about the same counts, and then so does the verdict.
@lru_cache(maxsize=4096)
def win_difference(wins: PairedWins, comparisons: int = 1) -> Difference:
    """The change in win rate, with Tango's score interval and McNemar's test."""
    if wins.pairs == 0:
        return Difference(Interval(0.0, -1.0, 1.0), 1.0, None)
    critical = normal_critical(simultaneous_confidence(comparisons))

    def plausible(change: float) -> bool:
        return _score(wins, change) <= critical

    mean = (wins.variant_only - wins.baseline_only) / wins.pairs
    return Difference(
        Interval(mean, boundary(plausible, mean, -1), boundary(plausible, mean, 1)),
        corrected_p_value(normal_tails(_score(wins, 0)), comparisons),
        _as_sums(wins).pairing_gain,
    )


def mean_difference(sums: PairedSums, comparisons: int = 1) -> Difference:
    """The change in a mean, such as the length of a fight, with the paired t test."""
    return Difference(
        mean_interval(sums.difference, simultaneous_confidence(comparisons)),
        corrected_p_value(mean_p_value(sums.difference), comparisons),
        sums.pairing_gain,
    )


def _score(wins: PairedWins, change: float) -> float:
    """How many standard errors the counts lie from a true change of `change`."""
    pairs, gained, lost = wins.pairs, wins.variant_only, wins.baseline_only
    excess = abs(gained - lost - pairs * change)
    # Given that change, the likeliest share of lost pairs is the root of a quadratic.
    linear = (2 * pairs - gained + lost) * change - gained - lost
    discriminant = linear**2 + 8 * pairs * lost * change * (1 - change)
    lost_share = (sqrt(max(0.0, discriminant)) - linear) / (4 * pairs)
    variance = pairs * (2 * lost_share + change * (1 - change))
    if variance <= 0:
        return inf if excess else 0.0
    return excess / sqrt(variance)


def _as_sums(wins: PairedWins) -> PairedSums:
    """The same pairs, with a win counted as 1 and anything else as 0."""
    gained, lost = wins.variant_only, wins.baseline_only
    return PairedSums(
        Sums(wins.pairs, wins.both + lost, wins.both + lost),
        Sums(wins.pairs, wins.both + gained, wins.both + gained),
        Sums(wins.pairs, gained - lost, gained + lost),
    )

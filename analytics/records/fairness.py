"""Whether a die's faces come up equally often: Pearson's chi-squared test."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import exp, lgamma, log

from analytics.records.entries import Entry
from analytics.records.verdicts import FALSE_ALARMS, POWER, Evidence
from analytics.statistics.curves import boundary

# The test's odds hold when each face is expected this often.
THROWS_A_FACE = 5


def face_counts(known: Sequence[Entry], sides: int) -> list[int]:
    counts = Counter(entry.face for entry in known)
    return [counts[face] for face in range(1, sides + 1)]


def unevenness(counts: Sequence[int], unrecorded: int) -> Evidence:
    return Evidence(_chance(counts), _chance(_evened(counts, unrecorded)))


def _evened(counts: Sequence[int], unrecorded: int) -> list[int]:
    """The most even that the counts can be made by adding so many."""
    ordered, pooled, lowest = sorted(counts), unrecorded, 0
    while lowest < len(ordered) and ordered[lowest] * lowest <= pooled:
        pooled += ordered[lowest]
        lowest += 1
    level, over = divmod(pooled, lowest)
    return [level + 1] * over + [level] * (lowest - over) + ordered[lowest:]


def _chance(counts: Sequence[int]) -> float:
    expected = sum(counts) / len(counts)
    return chi_squared_tail(sum((n - expected) ** 2 for n in counts) / expected, len(counts) - 1)


def chi_squared_tail(score: float, freedom: float) -> float:
    """By the series for the incomplete gamma function. Below 1e-12 it is only known to be tiny."""
    shape, half = freedom / 2, score / 2
    if half <= 0:
        return 1.0
    lead = shape * log(half) - half - lgamma(shape + 1)
    if half > shape and lead < -40:
        return 0.0
    term, series = 1.0, 1.0
    while term > series * 1e-16:
        shape += 1
        term *= half / shape
        series += term
    return max(0.0, 1 - exp(lead) * series)


def detectable(throws: int, sides: int, compared: int) -> float:
    """How many times too often one face must come up, to be found about 4 times in 5."""
    fair, bar = 1 / sides, _bar(sides - 1, compared)

    def is_missed(share: float) -> bool:
        # The score is that face's squared error and the others' chi-squared. As Patnaik did,
        # this takes the stretched chi-squared curve that has the same mean and variance.
        shift = throws * (share - fair) ** 2 / (fair * (1 - fair))
        own, rest = share * (1 - share) / (fair * (1 - fair)), (1 - share) / (1 - fair)
        mean = shift + own + rest * (sides - 2)
        stretch = (2 * shift * own + own**2 + rest**2 * (sides - 2)) / mean
        return mean < 4 * bar and chi_squared_tail(bar / stretch, mean / stretch) < POWER

    return sides * boundary(is_missed, fair, 0.999)


@lru_cache(maxsize=256)
def _bar(freedom: int, compared: int) -> float:
    """The score that the most uneven of so many dice must pass."""
    level = FALSE_ALARMS / compared
    return boundary(lambda score: chi_squared_tail(score, freedom) > level, 0, 200 + 2 * freedom)

"""The sums that SQL would give for some values."""

from analytics.statistics.means import Sums
from analytics.statistics.paired import PairedSums


def sums_of(values):
    sample = list(values)
    return Sums(len(sample), sum(sample), sum(value * value for value in sample))


def paired_sums_of(baseline, variant):
    changes = (new - old for old, new in zip(baseline, variant, strict=True))
    return PairedSums(sums_of(baseline), sums_of(variant), sums_of(changes))

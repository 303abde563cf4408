"""Means of whole-number measures, such as rounds and knock-outs."""

from bisect import bisect_right
from collections import Counter
from itertools import accumulate
from math import sqrt

from attrs import frozen

from analytics.statistics.curves import student_critical, student_tails
from analytics.statistics.interval import CONFIDENCE, Interval

# Values that all agree do not prove that the next one will. So the spread is taken as if this
# many had strayed by 1: for a rare event, that gives about the width of Wilson's interval.
UNSEEN_STRAYS = 3


@frozen
class Sums:
    """A sample, as SQL's `count(x)`, `sum(x)` and `sum(x * x)`."""

    count: int
    total: int
    squares: int

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def freedom(self) -> int:
        return max(1, self.count - 1)

    @property
    def variance(self) -> float:
        # Subtracting whole numbers before dividing loses no digits.
        return (self.count * self.squares - self.total**2) / (self.count * self.freedom)

    @property
    def standard_error(self) -> float:
        return sqrt(self.count * self.variance + UNSEEN_STRAYS) / self.count


def mean_interval(sample: Sums, confidence: float = CONFIDENCE) -> Interval:
    """The mean of one value or more, with Student's interval, which here always has a width.

    With fewer than about 30 values of a lopsided measure, it is a little too narrow.
    """
    if sample.count < 1:
        raise ValueError("a mean needs at least one value")
    reach = student_critical(confidence, sample.freedom) * sample.standard_error
    return Interval(sample.mean, sample.mean - reach, sample.mean + reach)


def mean_p_value(sample: Sums) -> float:
    """The chance of a mean at least this far from 0, if the true mean is 0."""
    return student_tails(sample.mean / sample.standard_error, sample.freedom)


def median_of(counts: Counter[int]) -> float:
    """Of one value or more, given how often each comes."""
    values = sorted(counts)
    so_far = list(accumulate(counts[value] for value in values))
    middles = (so_far[-1] - 1) // 2, so_far[-1] // 2
    return sum(values[bisect_right(so_far, middle)] for middle in middles) / 2


def plain(median: float | None) -> float | None:
    """Of whole numbers: 23 and not 23.0, unless it lies between two."""
    return int(median) if median is not None and median == int(median) else median

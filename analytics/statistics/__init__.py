"""Intervals, paired comparisons and stopping rules, from the counts and sums that SQL gives."""

from analytics.statistics.interval import Interval
from analytics.statistics.means import Sums, mean_interval
from analytics.statistics.paired import (
    Difference,
    PairedSums,
    PairedWins,
    corrected_p_value,
    mean_difference,
    simultaneous_confidence,
    win_difference,
)
from analytics.statistics.rates import wilson
from analytics.statistics.stopping import (
    checkpoints,
    difference_is_settled,
    precise_enough,
    rate_is_settled,
)

__all__ = [
    "Difference",
    "Interval",
    "PairedSums",
    "PairedWins",
    "Sums",
    "checkpoints",
    "corrected_p_value",
    "difference_is_settled",
    "mean_difference",
    "mean_interval",
    "precise_enough",
    "rate_is_settled",
    "simultaneous_confidence",
    "wilson",
    "win_difference",
]

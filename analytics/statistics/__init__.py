"""Intervals, paired comparisons and stopping rules, from the counts and sums that SQL gives."""

from analytics.statistics.interval import Interval
from analytics.statistics.rates import wilson

__all__ = ["Interval", "wilson"]

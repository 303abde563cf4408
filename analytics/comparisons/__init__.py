"""Differences between runs that played on the same dice."""

from analytics.comparisons.matches import match, standings
from analytics.comparisons.pairs import differences, paired_wins, win_comparisons
from analytics.comparisons.tuning import nearest, tuning
from analytics.comparisons.verdict import points, verdict

__all__ = [
    "differences",
    "match",
    "nearest",
    "paired_wins",
    "points",
    "standings",
    "tuning",
    "verdict",
    "win_comparisons",
]

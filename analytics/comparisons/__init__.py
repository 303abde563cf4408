"""Differences between runs that played on the same dice."""

from analytics.comparisons.conclusion import Conclusion, conclude
from analytics.comparisons.group import Group
from analytics.comparisons.matches import match, matches, standings
from analytics.comparisons.pairs import differences, paired_wins, win_comparisons
from analytics.comparisons.summary import summary
from analytics.comparisons.tuning import nearest, tuning
from analytics.comparisons.verdict import points, verdict

__all__ = [
    "Conclusion",
    "Group",
    "conclude",
    "differences",
    "match",
    "matches",
    "nearest",
    "paired_wins",
    "points",
    "standings",
    "summary",
    "tuning",
    "verdict",
    "win_comparisons",
]

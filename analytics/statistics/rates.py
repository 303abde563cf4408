"""Win rates."""

from math import sqrt

from analytics.statistics.curves import normal_critical
from analytics.statistics.interval import CONFIDENCE, Interval


def rate_of(wins: int, sessions: int) -> dict[str, float]:
    """As the keys of a row."""
    rate = wilson(wins, sessions)
    return {"rate": rate.mean, "low": rate.low, "high": rate.high}


def wilson(wins: int, sessions: int, confidence: float = CONFIDENCE) -> Interval:
    """A win rate with Wilson's score interval, which stays honest at no wins and at all wins."""
    if not 0 <= wins <= sessions:
        raise ValueError(f"{wins} wins cannot come from {sessions} sessions")
    if sessions == 0:
        return Interval(0.0, 0.0, 1.0)
    z = normal_critical(confidence)
    centre = (wins + z * z / 2) / (sessions + z * z)
    reach = z * sqrt(wins * (sessions - wins) / sessions + z * z / 4) / (sessions + z * z)
    low = 0.0 if wins == 0 else centre - reach
    high = 1.0 if wins == sessions else centre + reach
    return Interval(wins / sessions, low, high)

"""A tune's peer: every value plays in full, and the gap in which the rate crosses is halved."""

from itertools import pairwise

from analytics.statistics.crossing import first_looks


def halving_search(places, target, sessions, wins_at):
    """As release 1.0 searched. Gives the rate at each place that it tried."""
    rates = {place: wins_at(place, sessions) / sessions for place in first_looks(places)}
    while True:
        gaps = (
            (low, high)
            for low, high in pairwise(sorted(rates))
            if (rates[low] < target) != (rates[high] < target)
        )
        low, high = next(gaps, (0, 1))
        if high - low == 1:
            return rates
        middle = (low + high) // 2
        rates[middle] = wins_at(middle, sessions) / sessions

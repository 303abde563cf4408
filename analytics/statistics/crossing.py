"""Finds where a win rate crosses a target, among evenly spaced places, in few sessions.

A fitted curve only says where to look next. What is chosen has been played in full, so a response
that is nothing like the curve costs more sessions and no precision.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import count, pairwise
from math import log, sqrt

from attrs import frozen

from analytics.statistics.rates import wilson

# Looking across the whole range first is what shows a response that turns back.
FIRST_LOOKS = 5
# A rough search plays one part in so many of the sessions, and at least so many.
_ROUGH_PARTS, _LEAST_ROUGH = 8, 50
# A place is left behind once it is this surely above the target, or below.
_SURE = 0.999
# A rate within so many standard errors of the target is as near as its sessions can tell.
_NEAR = 0.5
# If so many guesses from the curve have not found it, the search halves the gap.
_MOST_GUESSES = 4


@frozen
class Tally:
    wins: int
    sessions: int

    @property
    def rate(self) -> float:
        return self.wins / self.sessions

    @property
    def log_odds(self) -> float:
        return _log_odds(self.rate, self.sessions)


Tallies = Mapping[int, Tally]


def first_looks(places: int) -> list[int]:
    return sorted({(places - 1) * look // (FIRST_LOOKS - 1) for look in range(FIRST_LOOKS)})


def stages(sessions: int, *, stop_early: bool) -> list[int]:
    """The sessions that a place plays in each pass of the search."""
    rough = max(sessions // _ROUGH_PARTS, _LEAST_ROUGH)
    return [rough, sessions] if stop_early and 2 * rough <= sessions else [sessions]


def search(
    places: int, target: float, passes: Sequence[int], wins_at: Callable[[int, int], int]
) -> dict[int, float]:
    """The rates of the places that played in full. `wins_at` takes a place and a count."""
    tallies = {place: Tally(wins_at(place, passes[0]), passes[0]) for place in first_looks(places)}
    for sessions in passes:
        for step in count():
            place = _next_place(tallies, target, sessions, by_curve=step < _MOST_GUESSES)
            if place is None:
                break
            tallies[place] = Tally(wins_at(place, sessions), sessions)
    return {place: each.rate for place, each in tallies.items() if each.sessions == passes[-1]}


def _next_place(tallies: Tallies, target: float, sessions: int, *, by_curve: bool) -> int | None:
    """One that has yet to play so many sessions, or None if the pass has found what it can."""

    def distance(place: int) -> float:
        return abs(tallies[place].rate - target)

    full = {place for place, each in tallies.items() if each.sessions == sessions}
    if any(distance(place) <= _NEAR * sqrt(target * (1 - target) / sessions) for place in full):
        return None
    unsure = [
        place
        for place, each in tallies.items()
        if place not in full and target in wilson(each.wins, each.sessions, _SURE)
    ]
    sure = sorted(tallies.keys() - unsure)
    crossings = (
        (low, high)
        for low, high in pairwise(sure)
        if (tallies[low].rate < target) != (tallies[high].rate < target)
    )
    if gap := next(crossings, None):
        low, high = gap
        if high - low == 1:
            return min(set(gap) - full, key=distance, default=None)
        fallback = (low + high) // 2
    elif unsure:
        fallback = min(unsure, key=distance)
        low = max((place for place in sure if place < fallback), default=-1)
        high = min((place for place in sure if place > fallback), default=max(tallies) + 1)
    else:
        # The target is out of reach, and the nearest place is still wanted in full.
        return None if full else min(sure, key=distance)
    guess = fitted_crossing(tallies, target) if by_curve else None
    if guess is None or not low <= guess <= high:
        return fallback
    return min(max(round(guess), low + 1), high - 1)


def fitted_crossing(tallies: Tallies, target: float) -> float | None:
    """Where a logistic curve meets the target, or None if it is flat.

    Its slope is a least-squares fit to the log odds, in which places near the target count most.
    It goes through the nearest of the most played, since its neighbours have the same dice.
    """
    most = max(each.sessions for each in tallies.values())
    goal = _log_odds(target, most)
    weights = {
        place: each.sessions / (1 + (each.log_odds - goal) ** 2) ** 2
        for place, each in tallies.items()
    }
    centre = sum(place * weight for place, weight in weights.items()) / sum(weights.values())
    anchor = min(tallies, key=lambda at: (-tallies[at].sessions, abs(tallies[at].rate - target)))
    level = tallies[anchor].log_odds
    rise = sum(weights[at] * (at - centre) * (tallies[at].log_odds - level) for at in tallies)
    run = sum(weights[at] * (at - centre) ** 2 for at in tallies)
    return anchor + (goal - level) * run / rise if rise else None


def _log_odds(rate: float, sessions: int) -> float:
    """Half a session is added to each side, so that no wins and all wins have one."""
    return log((rate * sessions + 0.5) / ((1 - rate) * sessions + 0.5))

"""Stopping early and fitting a curve keep the intervals' coverage and the rate of false verdicts.

Outcomes are made up, with known chances. Reuse needs no simulation: test_reuse.py shows that it
changes no session and no figure.
"""

from collections import Counter
from functools import cache
from math import exp, sqrt
from random import Random

import pytest

from analytics.comparisons.tuning import nearest, outcome_of
from analytics.statistics.crossing import Tally, fitted_crossing, search, stages
from analytics.statistics.paired import PairedWins, win_difference
from analytics.statistics.rates import rate_of, wilson
from analytics.statistics.stopping import checkpoints, difference_is_decided, difference_is_settled
from tests.halving import halving_search

SESSIONS = 1000


@cache
def looked_at(pairs, lost, gained, until, may_decide, comparisons):
    """The interval, if the variant stops here."""
    wins = PairedWins(pairs, 0, lost, gained)
    stops = pairs == SESSIONS or (until and difference_is_settled(wins, until, comparisons))
    if stops or (may_decide and difference_is_decided(wins, comparisons)):
        return win_difference(wins, comparisons).interval
    return None


def final_interval(random, loses, gains, *rule):
    pairs = Counter()
    for count in checkpoints(SESSIONS):
        chances = [loses, gains, 1 - loses - gains]
        pairs.update(random.choices("lg=", chances, k=count - pairs.total()))
        if interval := looked_at(count, pairs["l"], pairs["g"], *rule):
            break
    return interval


# The chances that only the baseline wins a pair, and that only the variant does.
@pytest.mark.parametrize(
    ("loses", "gains"), [(0.1, 0.1), (0.01, 0.05), (0.05, 0.17), (0.1, 0.3), (0.4, 0.05)]
)
def test_a_variant_that_may_stop_once_decided(loses, gains):
    random, repeats = Random(1), 1000
    found = [final_interval(random, loses, gains, None, True, 1) for _ in range(repeats)]
    covered = sum(gains - loses in interval for interval in found) / repeats
    print(f"A change of {gains - loses:+.2f} is covered {covered:.1%} of the time")
    assert 0.93 <= covered <= 0.98


@pytest.mark.parametrize(("until", "may_decide"), [(0.06, False), (0.06, True)])
def test_twenty_variants_that_each_stop_in_their_own_time(until, may_decide):
    splits = [(0.02, 0.02), (0.1, 0.1)] * 4 + [(0.01, 0.035 * step) for step in range(1, 13)]
    random, repeats, all_covered, falsely_changed = Random(1), 300, 0, 0
    for _ in range(repeats):
        found = [final_interval(random, *split, until, may_decide, 20) for split in splits]
        all_covered += all(g - l_ in each for (l_, g), each in zip(splits, found, strict=True))
        falsely_changed += any(0 not in each for each in found[:8])
    print(f"Of {repeats}, all are covered in {all_covered}, with {falsely_changed} false verdicts")
    assert all_covered / repeats >= 0.93
    # The 8 that change nothing have their share of the 5%.
    assert falsely_changed / repeats <= 0.04


def logistic(score):
    return 1 / (1 + exp(-score))


PLACES = 51
RESPONSES = {
    "smooth": lambda place: logistic((20 - place) / 10),
    "steep": lambda place: logistic((place - 31) / 2),
    "stairs": lambda place: logistic((20 - place // 4 * 4) / 10),
    "cliff": lambda place: 0.2 + 0.7 * (place > 17),
    "levelling": lambda place: 0.85 * (1 - exp(-place / 8)),
    "hump": lambda place: 0.8 - ((place - 20) / 36) ** 2,
}


class Dice:
    """Every place meets the same luck, and notes how many sessions it was asked for."""

    def __init__(self, response, luck):
        self.response, self.luck, self.tallies = response, luck, {}

    def wins_at(self, place, sessions):
        chance = self.response(place)
        wins = sum(luck < chance for luck in self.luck[:sessions])
        self.tallies[place] = Tally(wins, sessions)
        return wins

    @property
    def sessions(self):
        return sum(each.sessions for each in self.tallies.values())


@pytest.mark.parametrize("shape", RESPONSES)
def test_a_fitted_search_comes_as_near_as_halving_does_and_its_figures_hold(shape):
    random, response, repeats, seen = Random(1), RESPONSES[shape], 300, Counter()
    for _ in range(repeats):
        target, luck = random.uniform(0.5, 0.7), [random.random() for _ in range(SESSIONS)]
        fitted, halved = Dice(response, luck), Dice(response, luck)
        rates = search(PLACES, target, stages(SESSIONS, stop_early=True), fitted.wins_at)
        chosen = nearest(rates, target)
        peer = nearest(halving_search(PLACES, target, SESSIONS, halved.wins_at), target)
        assert fitted.tallies[chosen].sessions == SESSIONS
        seen["error"] += (response(chosen) - target) ** 2
        seen["halving's error"] += (response(peer) - target) ** 2
        seen.update({"sessions": fitted.sessions, "halving's sessions": halved.sessions})

        curve = [
            {"value": place, **rate_of(each.wins, each.sessions)}
            for place, each in sorted(fitted.tallies.items())
        ]
        held = [each["low"] <= response(each["value"]) <= each["high"] for each in curve]
        seen["covered"] += sum(held) / len(held)
        wins = sum(random.random() < response(chosen) for _ in range(SESSIONS))
        outcome, _ = outcome_of(curve, chosen, rate_of(wins, SESSIONS), target, is_whole=True)
        seen["confirmed"] += response(chosen) in wilson(wins, SESSIONS)
        seen["false"] += outcome == "out_of_reach"
    errors = [sqrt(seen[key] / repeats) for key in ("error", "halving's error")]
    print(f"Errors {errors[0]:.2%} and {errors[1]:.2%}, and of {repeats}: {dict(seen)}")
    assert errors[0] <= 1.1 * errors[1]
    assert seen["sessions"] <= 0.6 * seen["halving's sessions"]
    assert seen["covered"] / repeats >= 0.92
    assert seen["confirmed"] / repeats >= 0.92
    assert not seen["false"]


@pytest.mark.parametrize("rate_at", [lambda place: place / 1000, lambda place: 1 - place / 1000])
@pytest.mark.parametrize("target", [0, 0.123, 0.5, 0.999, 1])
def test_the_search_finds_its_way_on_a_rising_or_a_falling_rate(rate_at, target):
    sessions = 10**8
    rates = search(1001, target, [sessions], lambda place, count: round(rate_at(place) * count))
    assert rates[nearest(rates, target)] == pytest.approx(target)
    assert len(rates) <= 13


def test_the_curve_is_exact_for_a_logistic_response_and_gives_nothing_for_a_flat_one():
    sessions = 10**8
    tallies = {at: Tally(round(sessions * logistic(at / 9 - 3)), sessions) for at in (0, 20, 50)}
    assert fitted_crossing(tallies, 0.5) == pytest.approx(27)
    assert fitted_crossing(dict.fromkeys((0, 20, 50), Tally(3, 10)), 0.5) is None

"""A 95% interval holds the true value 93 to 98% of the time, however the run was stopped.

Rates are enumerated exactly. The rest is simulated, with 1,000 seeded repeats. Two cases with very
little data fall just outside, and are pinned where they occur.
"""

from collections import Counter
from functools import cache
from math import comb
from random import Random

import pytest

from analytics.statistics.means import mean_interval
from analytics.statistics.paired import PairedWins, mean_difference, win_difference
from analytics.statistics.rates import wilson
from analytics.statistics.stopping import checkpoints, difference_is_settled, rate_is_settled
from tests.analytics.statistics.samples import paired_sums_of, sums_of

RATES = [0.03, 0.1, 0.25, 1 / 3, 0.5, 0.7, 0.95]
# The chances that only the baseline wins a pair, and that only the variant does.
SPLITS = [(0.02, 0.02), (0.01, 0.08), (0.0, 0.1), (0.1, 0.2), (0.25, 0.25), (0.5, 0.1)]
REPEATS = 1000


def share(trial):
    random = Random(1)
    return sum(trial(random) for _ in range(REPEATS)) / REPEATS


def binomial(count, rate):
    return [comb(count, k) * rate**k * (1 - rate) ** (count - k) for k in range(count + 1)]


@pytest.mark.parametrize("sessions", [100, 400, 1000])
@pytest.mark.parametrize("rate", RATES)
def test_a_rate(rate, sessions):
    chances = enumerate(binomial(sessions, rate))
    assert 0.93 <= sum(chance for wins, chance in chances if rate in wilson(wins, sessions)) <= 0.98


@pytest.mark.parametrize("half_width", [0.1, 0.05, 0.03])
@pytest.mark.parametrize("rate", RATES)
def test_a_rate_played_to_a_precision(rate, half_width):
    playing, played, covered = {0: 1.0}, 0, 0.0
    for sessions in checkpoints(10**6):
        reached = Counter()
        for more, step_chance in enumerate(binomial(sessions - played, rate)):
            for wins, chance in playing.items():
                reached[wins + more] += chance * step_chance
        playing, played = {}, sessions
        for wins, chance in reached.items():
            if not rate_is_settled(wins, sessions, half_width):
                playing[wins] = chance
            elif rate in wilson(wins, sessions):
                covered += chance
        if not playing:
            break
    # A run that stops on about three wins is too coarse for 95%, and errs on the safe side.
    coarse = (rate, half_width) == (0.03, 0.05)
    assert 0.93 <= covered <= (0.99 if coarse else 0.98)


def play_pairs(random, wins, pairs, lost, gained):
    """`wins`, played on to this many pairs."""
    changes = random.choices([-1, 1, 0], [lost, gained, 1 - lost - gained], k=pairs - wins.pairs)
    return PairedWins(
        pairs, 0, wins.baseline_only + changes.count(-1), wins.variant_only + changes.count(1)
    )


@pytest.mark.parametrize(("lost", "gained"), SPLITS)
def test_a_difference_in_wins(lost, gained):
    def trial(random):
        wins = play_pairs(random, PairedWins(0, 0, 0, 0), 200, lost, gained)
        return gained - lost in win_difference(wins).interval

    assert 0.93 <= share(trial) <= 0.98


@pytest.mark.parametrize(("lost", "gained"), SPLITS)
def test_a_difference_played_to_a_precision(lost, gained):
    settled = cache(difference_is_settled)

    def trial(random):
        wins = PairedWins(0, 0, 0, 0)
        for pairs in checkpoints(10**6):
            wins = play_pairs(random, wins, pairs, lost, gained)
            if settled(wins, 0.05):
                break
        return gained - lost in win_difference(wins).interval

    assert 0.93 <= share(trial) <= 0.98


@pytest.mark.parametrize(("count", "least"), [(10, 0.91), (30, 0.93), (50, 0.93), (200, 0.93)])
def test_a_lopsided_mean_which_needs_about_thirty_values(count, least):
    def trial(random):
        rounds = random.choices([3, 4, 5, 7, 11], [2, 3, 2, 2, 1], k=count)
        return 5.3 in mean_interval(sums_of(rounds))

    assert least <= share(trial) <= 0.98


@pytest.mark.parametrize(
    "chances",
    [
        {0: 0.96, 1: 0.04},
        {-1: 0.1, 0: 0.7, 1: 0.2},
        {-4: 0.02, -1: 0.05, 0: 0.9, 3: 0.03},
        {-3: 0.3, 0: 0.3, 2: 0.35, 9: 0.05},
    ],
)
def test_a_difference_of_means(chances):
    truth = sum(change * chance for change, chance in chances.items())

    def trial(random):
        changes = random.choices(list(chances), list(chances.values()), k=200)
        return truth in mean_difference(paired_sums_of([0] * 200, changes)).interval

    assert 0.93 <= share(trial) <= 0.98


def test_five_equal_variants_are_all_within_chance_together():
    def trial(random):
        baseline, *variants = (random.choices([True, False], k=100) for _ in range(6))
        return all(
            win_difference(PairedWins.of(baseline, variant), comparisons=5).within_chance
            for variant in variants
        )

    assert 0.93 <= share(trial) <= 0.98

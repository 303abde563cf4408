import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.statistics.interval import Interval
from analytics.statistics.means import mean_interval
from analytics.statistics.paired import (
    PairedWins,
    corrected_p_value,
    mean_difference,
    win_difference,
)
from analytics.statistics.rates import wilson
from analytics.statistics.stopping import checkpoints
from tests.analytics.statistics.samples import paired_sums_of, sums_of

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
counts = st.integers(0, 60)


def test_wilson_gives_the_known_bounds():
    interval = wilson(81, 263)
    assert (interval.low, interval.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_no_wins_and_all_wins_keep_a_width():
    assert wilson(0, 20) == Interval(0, 0, pytest.approx(0.1611, abs=1e-4))
    assert wilson(20, 20) == Interval(1, pytest.approx(0.8389, abs=1e-4), 1)


def test_no_sessions_rule_nothing_out():
    assert wilson(0, 0) == Interval(0, 0, 1)
    assert win_difference(PairedWins(0, 0, 0, 0)).interval == Interval(0, -1, 1)


def test_impossible_counts_are_refused():
    with pytest.raises(ValueError, match="cannot come from"):
        wilson(3, 2)
    with pytest.raises(ValueError, match="do not add up"):
        PairedWins(pairs=5, both=3, baseline_only=2, variant_only=1)
    with pytest.raises(ValueError, match="at least one"):
        mean_interval(sums_of([]))


def test_identical_wins_differ_by_exactly_zero_with_a_width():
    wins = [True, False] * 10
    difference = win_difference(PairedWins.of(wins, wins))
    # As many pairs could differ unseen as there could be wins unseen.
    unseen = wilson(0, 20).high
    assert difference.interval == Interval(0, pytest.approx(-unseen), pytest.approx(unseen))
    assert (difference.within_chance, difference.p_value) == (True, 1)
    assert difference.pairing_gain is None


def test_identical_lengths_differ_by_exactly_zero_with_a_width():
    rounds = [3, 4, 9, 5] * 25
    difference = mean_difference(paired_sums_of(rounds, rounds))
    assert difference.interval.mean == 0
    assert difference.interval.half_width == pytest.approx(wilson(0, 100).high, rel=0.1)
    assert (difference.within_chance, difference.p_value) == (True, 1)


def test_a_difference_is_the_variant_minus_the_baseline():
    assert win_difference(PairedWins.of([False] * 9, [True] * 9)).interval.high == 1
    assert mean_difference(paired_sums_of([5, 7], [4, 4])).interval.mean == -2


def test_the_p_value_is_mcnemars():
    # (15 - 5)² / 20 is a chi-square of 5.
    assert win_difference(PairedWins(100, 40, 5, 15)).p_value == pytest.approx(0.02535, abs=1e-5)


def test_more_comparisons_need_more_evidence():
    wins = PairedWins(100, 40, 5, 15)
    assert not win_difference(wins).within_chance
    assert win_difference(wins, comparisons=3).within_chance
    assert corrected_p_value(0.1, 2) == pytest.approx(0.19)


def test_pairing_gain_is_the_ratio_of_variances():
    # Each variant's variance is 1/4, and that of the difference is 1/10.
    assert win_difference(PairedWins(100, 45, 5, 5)).pairing_gain == pytest.approx(5)
    # Unrelated outcomes gain nothing.
    assert win_difference(PairedWins(100, 25, 25, 25)).pairing_gain == pytest.approx(1)


def test_large_values_lose_no_precision():
    assert sums_of([10**9 + 1, 10**9 + 2, 10**9 + 3]).variance == 1


@seeded
@given(counts, counts, counts, st.integers(1, 20))
def test_wins_verdict_interval_and_p_value_agree(same, lost, gained, comparisons):
    pairs = same + lost + gained
    difference = win_difference(PairedWins(pairs, same, lost, gained), comparisons)
    interval = difference.interval
    assert -1 <= interval.low <= interval.mean <= interval.high <= 1
    assert interval.half_width > 0
    assert difference.within_chance == (difference.p_value >= 0.05)
    mirrored = win_difference(PairedWins(pairs, same, gained, lost), comparisons).interval
    assert (mirrored.low, mirrored.high) == pytest.approx((-interval.high, -interval.low))


@seeded
@given(st.lists(st.integers(-2, 6), min_size=1, max_size=40), st.integers(1, 20))
def test_means_verdict_interval_and_p_value_agree(changes, comparisons):
    difference = mean_difference(paired_sums_of([0] * len(changes), changes), comparisons)
    assert difference.interval.half_width > 0
    assert difference.within_chance == (difference.p_value >= 0.05)


def test_checkpoints_do_not_depend_on_the_limit():
    assert list(checkpoints(30)) == [30]
    assert list(checkpoints(300)) == [100, 200, 300]
    short, long = list(checkpoints(12_345)), list(checkpoints(10**6))
    assert short == [*long[: len(short) - 1], 12_345]
    assert len(long) < 100

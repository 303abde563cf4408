"""The exact odds, against counting every case and against SciPy."""

from fractions import Fraction
from itertools import product

import pytest
from scipy import stats

from analytics.records import odds
from analytics.records.fairness import chi_squared_tail, unevenness
from analytics.records.odds import Throw, count_tails, streak_chance, sum_tails, usual_streak
from analytics.records.verdicts import Evidence, holm, verdicts


def test_a_sum_of_mixed_dice_has_the_odds_that_counting_gives():
    d4, d6 = range(1, 5), range(1, 7)
    sums = [
        Throw(4).height(a) + Throw(6).height(b) + Throw(6).height(max(c, d)) + Throw(4).height(e)
        for a, b, c, d, *pair in product(d4, d6, d6, d6, d4, d4)
        for e in [min(pair)]
    ]
    throws = {Throw(4): 1, Throw(6): 1, Throw(6, 2): 1, Throw(4, -2): 1}
    for height in set(sums):
        below, above = sum(s <= height for s in sums), sum(s >= height for s in sums)
        assert sum_tails(throws, height, height) == (below / len(sums), above / len(sums))


def test_ten_natural_ones_are_one_in_twenty_to_the_tenth():
    least = 10 * Throw(20).height(1)
    assert sum_tails({Throw(20): 10}, least, least) == (1 / 20**10, 1)


@pytest.mark.parametrize("total", [540, 620, 700, 820])
def test_the_normal_curve_takes_over_close_to_the_exact_odds(total, monkeypatch):
    throws, height = {Throw(20): 65}, Fraction(2 * total - 65, 40)
    exact = sum_tails(throws, height, height)
    monkeypatch.setattr(odds, "_MOST_BITS", 0)
    near = sum_tails(throws, height, height)
    assert near != exact
    assert near == pytest.approx(exact, rel=0.07)


@pytest.mark.parametrize(("tries", "seen"), [(20, 0), (200, 19), (50_000, 2_400)])
def test_a_count_of_one_face_is_binomial(tries, seen):
    expected = stats.binom.cdf(seen, tries, 0.05), stats.binom.sf(seen - 1, tries, 0.05)
    assert count_tails({0.05: tries}, seen, seen) == pytest.approx(expected)


def test_tries_of_different_chances_add_up():
    assert count_tails({0.5: 1, 0.1: 2}, 3, 0) == pytest.approx((0.5 * 0.81, 0.5 * 0.01))


def test_streaks_have_the_odds_that_counting_gives():
    tosses = ["".join(each) for each in product("HT", repeat=11)]
    for length in range(13):
        share = sum("H" * length in each for each in tosses) / len(tosses)
        assert streak_chance(11, length) == pytest.approx(share)
    assert [usual_streak(count) for count in (1, 11, 100, 1000)] == [1, 3, 6, 9]


@pytest.mark.parametrize("freedom", [1, 3, 19, 99, 9_999])
def test_the_chi_squared_curve_is_scipys(freedom):
    for chance in (0.999, 0.5, 0.05, 1e-6):
        score = stats.chi2.isf(chance, freedom)
        assert chi_squared_tail(score, freedom) == pytest.approx(chance, rel=1e-3)
    assert chi_squared_tail(1e9, freedom) == 0


def test_unrecorded_throws_are_taken_to_even_the_faces_out():
    counts = [30, 4, 9, 7]
    completions = [extra for extra in product(range(12), repeat=4) if sum(extra) == 11]
    kindest = max(
        stats.chisquare([a + b for a, b in zip(counts, extra, strict=True)]).pvalue
        for extra in completions
    )
    assert unevenness(counts, 11) == pytest.approx((stats.chisquare(counts).pvalue, kindest))


def test_holm_corrects_in_steps():
    corrected = holm({"a": 0.04, "b": 0.01, "c": 0.03, "d": 0.6})
    assert corrected == pytest.approx({"b": 0.04, "c": 0.09, "a": 0.09, "d": 0.6})


def test_a_verdict_needs_both_the_known_faces_and_the_worst_case():
    family = {"sure": Evidence(0.001, 0.01), "gap": Evidence(0.001, 0.3), "no": Evidence(0.2, 0.2)}
    assert {key: each.standing for key, each in verdicts(family).items()} == {
        "sure": "beyond chance",
        "gap": "cannot tell",
        "no": "within chance",
    }

import pytest
from scipy import stats

from analytics.statistics.curves import (
    NORMAL_FROM,
    normal_critical,
    student_critical,
    student_tails,
)

FREEDOMS = [*range(1, 12), 29, 30, 199, 1000, NORMAL_FROM]
CONFIDENCES = [0.5, 0.9, 0.95, 0.99, 0.999, 0.99995]


@pytest.mark.parametrize("freedom", FREEDOMS)
def test_student_matches_scipy(freedom):
    for score in (0, 0.01, 0.7, -1.96, 3.3, 6, 40):
        exact = 2 * stats.t.sf(abs(score), freedom)
        assert student_tails(score, freedom) == pytest.approx(exact, abs=1e-12)
    for confidence in CONFIDENCES:
        exact = stats.t.isf((1 - confidence) / 2, freedom)
        assert student_critical(confidence, freedom) == pytest.approx(exact, rel=1e-8)


@pytest.mark.parametrize("freedom", [NORMAL_FROM + 1, 10**6])
@pytest.mark.parametrize("confidence", CONFIDENCES)
def test_the_normal_curve_stands_in_for_students_within_a_quarter_of_a_percent(freedom, confidence):
    exact = stats.t.isf((1 - confidence) / 2, freedom)
    assert student_critical(confidence, freedom) == pytest.approx(exact, rel=0.0025)


def test_normal_matches_the_printed_tables():
    assert normal_critical(0.95) == pytest.approx(1.959964)

import pytest

from analytics.statistics.curves import normal_critical, student_critical, student_tails


@pytest.mark.parametrize(
    ("confidence", "freedom", "tabled"),
    [
        (0.95, 1, 12.706),
        (0.95, 2, 4.303),
        (0.95, 3, 3.182),
        (0.95, 10, 2.228),
        (0.99, 5, 4.032),
        (0.999, 30, 3.646),
        (0.95, 1000, 1.962),
        (0.95, 10**6, 1.960),
    ],
)
def test_student_matches_the_printed_tables(confidence, freedom, tabled):
    assert student_critical(confidence, freedom) == pytest.approx(tabled, abs=5e-4)
    assert student_tails(-tabled, freedom) == pytest.approx(1 - confidence, rel=2e-3)


def test_normal_matches_the_printed_tables():
    assert normal_critical(0.95) == pytest.approx(1.959964)

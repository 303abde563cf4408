"""The normal curve and Student's t. Every chance here counts both tails."""

from collections.abc import Callable
from functools import lru_cache
from math import atan, cos, erfc, pi, sin, sqrt, tan
from statistics import NormalDist

# With more degrees of freedom than this, the normal curve's intervals are within 0.25%.
NORMAL_FROM = 2000


def boundary(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """The point between `inside` and `outside` at which `holds` stops being true."""
    for _ in range(60):
        middle = (inside + outside) / 2
        if holds(middle):
            inside = middle
        else:
            outside = middle
    return (inside + outside) / 2


def normal_tails(score: float) -> float:
    """The chance of landing at least `score` standard errors from the mean."""
    return erfc(abs(score) / sqrt(2))


def normal_critical(confidence: float) -> float:
    """How many standard errors either side of the mean hold this share of a normal curve."""
    return -NormalDist().inv_cdf((1 - confidence) / 2)


def student_tails(score: float, freedom: int) -> float:
    """As `normal_tails`, when the standard error is itself an estimate."""
    if freedom > NORMAL_FROM:
        return normal_tails(score)
    # For whole degrees of freedom, the area is a finite series in the cosine of this angle.
    angle = atan(abs(score) / sqrt(freedom))
    odd = freedom % 2
    series, term = 0.0, cos(angle) if odd else 1.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    inside = (angle + sin(angle) * series) * 2 / pi if odd else sin(angle) * series
    return max(0.0, 1 - inside)


@lru_cache(maxsize=256)
def student_critical(confidence: float, freedom: int) -> float:
    """As `normal_critical`, when the standard error is itself an estimate."""
    # Searching by angle covers every score from zero to infinity.
    angle = boundary(lambda angle: student_tails(tan(angle), freedom) > 1 - confidence, 0, pi / 2)
    return tan(angle)

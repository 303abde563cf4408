"""Playing to a precision.

A run stops on the width of its intervals, never on whether they exclude some value, and looks
only at fixed counts. So stopping barely affects coverage, and never depends on the workers.

A variant that may stop once it is decided stops on its width too, but as a share of its change.
That asks far more than an interval that excludes 0, so looking often brings no false verdicts.
"""

from collections.abc import Iterator

from analytics.statistics.paired import PairedWins, win_difference
from analytics.statistics.rates import wilson

STEP = 100
# A change is decided once it is so many times as large as its interval's reach to either side.
DECIDED_TIMES = 3


def checkpoints(limit: int) -> Iterator[int]:
    """The session counts at which to check, ending with `limit`.

    They go up by 100 as far as 2,000, and then by about a tenth, which bounds the overshoot.
    """
    count = STEP
    while count < limit:
        yield count
        count += STEP * max(1, count // (10 * STEP))
    yield limit


def rate_is_settled(wins: int, sessions: int, half_width: float) -> bool:
    """Whether a playtest may stop at this checkpoint, as far as one team goes."""
    return wilson(wins, sessions).half_width <= half_width


def difference_is_settled(wins: PairedWins, half_width: float, comparisons: int = 1) -> bool:
    """Whether a comparison may stop at this checkpoint, as far as one team and variant go."""
    return win_difference(wins, comparisons).interval.half_width <= half_width


def difference_is_decided(wins: PairedWins, comparisons: int = 1) -> bool:
    """Whether its direction is beyond doubt, and its size known to a third."""
    interval = win_difference(wins, comparisons).interval
    return DECIDED_TIMES * interval.half_width <= abs(interval.mean)

"""An estimate with its uncertainty."""

from attrs import frozen

CONFIDENCE = 0.95


@frozen
class Interval:
    """An estimate, and the range in which the true value plausibly lies."""

    mean: float
    low: float
    high: float

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

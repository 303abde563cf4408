"""What programs written against release 1.0 count on, and today's code has no other need of."""

from typing import Any

# Every ruleset lists these after its own statuses, in this order, and an agent that was trained on
# the PettingZoo environment reads its observations by position.
STATUSES_OF_EVERY_RULESET = (
    *("threatened", "surrendered", "convinced", "exhausted"),
    *("knocked_out", "out", "agonie", "dead", "left"),
)


def words_of(verdict: tuple[Any, ...]) -> str:
    """After its template with {} in it, or its function, a verdict may give the values for that."""
    words, *facts = verdict[2:]
    if isinstance(words, str) and not facts:
        return words
    return str(words.format(*facts) if isinstance(words, str) else words(*facts))

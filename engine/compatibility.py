"""What programs written against release 1.0 count on, and today's code has no other need of."""

from collections.abc import Callable

# Every ruleset lists these after its own statuses, in this order, and an agent that was trained on
# the PettingZoo environment reads its observations by position.
STATUSES_OF_EVERY_RULESET = (
    *("threatened", "surrendered", "convinced", "exhausted"),
    *("knocked_out", "out", "agonie", "dead", "left"),
)


def words_with_facts(words: str | Callable[..., str], *facts: object) -> str:
    """A verdict may give a template with {} in it, or a function, and then the values for that."""
    return words.format(*facts) if isinstance(words, str) else words(*facts)

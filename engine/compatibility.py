"""What the programs and logs of release 1.0 count on, and today's code has no other need of."""

from typing import Any

from engine.kernel.state import State
from events.kinds.rings import Examined

# Every ruleset lists these after its own statuses, in this order, and an agent that was trained on
# the PettingZoo environment reads its observations by position.
STATUSES_OF_EVERY_RULESET = (
    *("threatened", "surrendered", "convinced", "exhausted"),
    *("knocked_out", "out", "agonie", "dead", "left"),
)
# In those observations, each character has these first, and a game's own numbers after them.
OBSERVED_NUMBERS = ("hp", "max_hp", "temp_hp", "energy", "mp", "psp", "luck", "karma", "layers")
# Every campaign's results have aubaine.rhythm for one day. Energy is in multiples of the maximum.
DAY_BENCHMARK = {"fights": "5 or 6", "short_rests": "2", "energy_available": "about 2"}


def falls_last(state: State) -> bool:
    """Under revision 1, whoever fell into an undeclared status got up with their next status."""
    return state.rules.revision >= 2


def learners_of(state: State, examined: Examined) -> tuple[str, ...]:
    """A log of revision 1 also lists team-mates who are off the board, and learn nothing."""
    return tuple(name for name in examined.learners if state.characters[name].at)


def words_of(verdict: tuple[Any, ...]) -> str:
    """After its template with {} in it, or its function, a verdict may give the values for that."""
    words, *facts = verdict[2:]
    if isinstance(words, str) and not facts:
        return words
    return str(words.format(*facts) if isinstance(words, str) else words(*facts))

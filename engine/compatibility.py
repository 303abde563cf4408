"""What the programs and logs of release 1.0 count on, and today's code has no other need of."""

from typing import Any

import attrs

from engine.kernel.evolve.registry import EVOLVERS, Evolver
from engine.kernel.state import State
from events.event import Event
from events.kinds.combat import Fell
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
# A table log of any game may have these words of the bundled games', in three of its columns.
ACTION_SYNONYMS = {"memorize": "memorise"}
USING_SYNONYMS = {"hp": "fatigue"}
RESULT_SYNONYMS = {"fatigue": "hp"}


def learners_of(state: State, examined: Examined) -> tuple[str, ...]:
    """A log of revision 1 also lists team-mates who are off the board, and learn nothing."""
    return tuple(name for name in examined.learners if state.characters[name].at)


def _fell(state: State, event: Fell) -> None:
    """Whoever fell into an undeclared status got up with their next status."""
    target = state.characters[event.target]
    declared = target.downed_by
    EVOLVERS[Fell](state, event)
    target.downed_by = declared


def _examined(state: State, event: Examined) -> None:
    EVOLVERS[Examined](state, attrs.evolve(event, learners=learners_of(state, event)))


_FIRST_READINGS: dict[type[Event], Evolver[Any]] = {Fell: _fell, Examined: _examined}


def evolver_of_revision_1(kind: type[Event]) -> Evolver[Any] | None:
    return _FIRST_READINGS.get(kind) or EVOLVERS.get(kind)


def words_of(verdict: tuple[Any, ...]) -> str:
    """After its template with {} in it, or its function, a verdict may give the values for that."""
    words, *facts = verdict[2:]
    if isinstance(words, str) and not facts:
        return words
    return str(words.format(*facts) if isinstance(words, str) else words(*facts))

"""What a character knows, as a row of numbers."""

import numpy as np
from numpy.typing import NDArray

from engine.compatibility import OBSERVED_NUMBERS
from engine.kernel.knowledge import snapshot
from engine.kernel.resolution import other_party
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import State
from engine.registry import BUNDLED_STATE

UNKNOWN = -1
_OF_THE_FIGHT = ("round", "stage", "actions_left")
_IN_PLAIN_SIGHT = ("is_me", "is_ally", "has_turn", "is_down", "x", "y", "wounds")
_ASKED = ("reaction", "choice")


def _numbers(rules: Rulebook) -> list[str]:
    shown = rules.declared.shown.items()
    own = [name for name, each in shown if each.is_number and name not in BUNDLED_STATE.attributes]
    return [*OBSERVED_NUMBERS, *own]


def feature_names(rules: Rulebook) -> list[str]:
    each = (*_IN_PLAIN_SIGHT, *_numbers(rules), *rules.ruleset.statuses())
    names = [*_OF_THE_FIGHT, *(f"{name}.{feature}" for name in rules.sheets for feature in each)]
    if rules.resolver:
        names += (f"asked.{what}" for what in _ASKED)
        names += (f"{name}.is_other_party" for name in rules.sheets)
    return names


def features(state: State, viewer: str) -> NDArray[np.float32]:
    known, team = snapshot(state, viewer), state.characters[viewer].team
    numbers, statuses = _numbers(state.rules), state.rules.ruleset.statuses()
    row = [known[key] for key in _OF_THE_FIGHT]
    for name, character in state.characters.items():
        if (seen := known["characters"].get(name)) is None:
            # Someone not yet met is off the board, and nothing else is known of them.
            row += [False, False, False, True, None, None, 0]
            row += [None] * len(numbers) + [False] * len(statuses)
            continue
        row += [name == viewer, seen["team"] == team, name == state.active, character.down]
        row += [*(seen["at"] or (None, None)), character.wounds]
        row += [seen[key] for key in numbers]
        row += [status in seen["statuses"] for status in statuses]
    if state.rules.resolver:
        offer = state.offer if state.decider == viewer else None
        row += [offer is not None and offer.asks == what for what in _ASKED]
        row += [offer is not None and other_party(offer) == name for name in state.characters]
    return np.array([UNKNOWN if value is None else value for value in row], dtype=np.float32)

"""What makes a result less than it seems. It goes to stderr."""

from typing import Any

from analytics.results.own_rules import loop_in_words
from engine.kernel.rulebook import Rulebook
from engine.scenario.gaps import not_played_in_words
from engine.scenario.warnings import find_warnings
from engine.words import tallied
from turnwright.cli.output import warn


class ScenarioWarnings:
    """Those that `check` gives. Variants share most of theirs, and each is given once."""

    def __init__(self) -> None:
        self._given: set[str] = set()

    def give(self, rules: Rulebook) -> None:
        for each in find_warnings(rules):
            if (text := f"Warning: {each.key}: {each.message}") not in self._given:
                self._given.add(text)
                warn(text)


def warn_of_gaps(not_played: list[dict[str, Any]]) -> None:
    if not_played:
        warn("Warning: this result depends on entries that are not played whole.")
    for line in not_played_in_words(not_played):
        warn(f"  {line}")


def warn_of_loops(loops: list[dict[str, Any]], where: str = "") -> None:
    for loop in loops:
        warn(f"Warning: {where}in {loop_in_words(loop)} (see session {loop['session']}).")


def warn_of_forfeits(forfeits: list[dict[str, Any]], where: str = "") -> None:
    for forfeit in forfeits:
        turns = tallied(forfeit["turns"], "turn")
        warn(
            f"Warning: {where}{forfeit['name']} lost {turns} because the "
            f"policy {forfeit['reason']} (see session {forfeit['session']})."
        )

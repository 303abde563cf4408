"""The abilities and scores that a seat has heard of. Any other is treated as if it were made up.

The rules know every name in the scenario, so their answer to a guess would tell whether it is real.
"""

import copy
from collections.abc import Set

from engine.kernel.acquaintance import met
from engine.kernel.knowledge import knows_sheets
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import State
from events.command import Command

# What the rules and the log are given in the place of a word that the seat has not heard of.
SOMETHING = "something unknown"


class Vocabulary:
    def __init__(self, state: State, name: str) -> None:
        self._rules = rules = state.rules
        # An answer names one of the options that were offered, and nothing else is looked up.
        self._has_secrets = (rules.hides_sheets or rules.has_latecomers) and not state.offer
        self._known = _limited(rules, *_heard_of(state, name)) if self._has_secrets else rules
        self._by_action: dict[str, list[str]] = {}

    def words(self, action: str) -> list[str]:
        if action not in self._by_action:
            self._by_action[action] = _words(self._known, action)
        return self._by_action[action]

    def unknown_in(self, command: Command) -> list[str]:
        """None for an action whose words are the same in any scenario."""
        if not (self._has_secrets and command.using and command.action in self._rules.actions):
            return []
        known = self.words(command.action)
        unknown = [word for word in command.using if word not in known]
        return unknown if unknown and self._takes_names(command.action) else []

    def _takes_names(self, action: str) -> bool:
        nameless = _limited(self._rules, set(), set())
        return _words(nameless, action) != _words(self._rules, action)


def as_understood(state: State, command: Command) -> Command:
    """A character's command as the rules are to judge it, and as the log is to have it."""
    if not (command.using and (unknown := Vocabulary(state, command.actor).unknown_in(command))):
        return command
    return command._replace(using=tuple(SOMETHING if w in unknown else w for w in command.using))


def _heard_of(state: State, name: str) -> tuple[set[str], set[str]]:
    """The abilities on open sheets or for sale; and the scores there, or in a roll or an option."""
    rules, knows = state.rules, knows_sheets(state, name)
    people = [state.characters[each] for each in met(state, name) if knows(each)]
    abilities = {ability for each in people for ability in (*each.usable, *each.known)}
    abilities |= {ability for ability, each in rules.abilities.items() if each.xp is not None}
    scores = {score for each in people for score in (*each.stats, *each.skills)}
    scores.update(
        *(rules.abilities[each].roll for each in abilities),
        *(task.roll for task in rules.scenario.task.values()),
        *rules.skill_options.values(),
    )
    return abilities, scores


def _limited(rules: Rulebook, abilities: Set[str], scores: Set[str]) -> Rulebook:
    """Only for asking an action what its words are."""
    limited = copy.copy(rules)
    limited.abilities = {name: each for name, each in rules.abilities.items() if name in abilities}
    limited.stat_names = [name for name in rules.stat_names if name in scores]
    limited.skill_names = [name for name in rules.skill_names if name in scores]
    return limited


def _words(rules: Rulebook, action: str) -> list[str]:
    words = rules.actions[action].words
    return list(dict.fromkeys(words(rules))) if words else []

"""The first line that applies is played. If none does, greedy chooses, but not for an offer."""

from collections.abc import Iterator

from actors.policies.base import RankingPolicy
from actors.policies.greedy import GreedyPolicy
from actors.policies.tactics.facts import Facts
from actors.policies.tactics.lines import commands_of, has_a_say
from actors.view import View
from engine.kernel.rulebook import Rulebook
from engine.mechanics.abilities import ACTION_FOR
from engine.scenario.tactics import list_played_by
from events.command import Command, Details
from events.errors import TurnwrightError


class TacticsPolicy(RankingPolicy):
    def __init__(self, rules: Rulebook, character: str, seated: str) -> None:
        """A character's own list replaces their team's. `seated` begins the error."""
        lines, sheet = list_played_by(rules, character), rules.sheets[character]
        if not lines:
            raise TurnwrightError(
                f"{seated}, and no list of them. Add one under [team.{sheet.team}], such as "
                'tactics = [{ action = "attack", target = "weakest" }]'
            )
        self._lines = lines
        self._has_free_actions = rules.resolver is not None
        self._other_actions = {
            name
            for name, action in rules.actions.items()
            if not (action.speed or action.by_gm or action.answers)
            and name not in ("end", *ACTION_FOR.values())
        }
        self._greedy = GreedyPolicy()

    def preferences(self, view: View) -> Iterator[Command]:
        is_asked = view.question() is not None
        if view.fighting and view.me.at and (is_asked or not view.me.down):
            facts = Facts(view)
            for number, line in enumerate(self._lines, start=1):
                if not has_a_say(facts, line):
                    continue
                # A turn that has run out of actions is no credit to a line that says "end".
                if line.action == "end" and view.actions_left <= 0:
                    if not self._has_free_actions:
                        break
                    if any(commands_of(facts, line)):
                        yield from self._second_tries(view)
                        return
                for command in commands_of(facts, line):
                    if view.is_legal(command):
                        yield command._replace(details=Details(tactic=number))
        if not is_asked:
            yield from self._greedy.preferences(view)

    def _second_tries(self, view: View) -> Iterator[Command]:
        """After "end", greedy may still spend LUCK and the like, but no free move or ability."""
        if self._other_actions:
            choices = self._greedy.preferences(view)
            yield from (each for each in choices if each.action in self._other_actions)

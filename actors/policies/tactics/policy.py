"""The first line that applies is played. If none does, greedy chooses."""

from collections.abc import Iterator

from actors.policies.base import RankingPolicy
from actors.policies.greedy import GreedyPolicy
from actors.policies.tactics.facts import Facts
from actors.policies.tactics.lines import commands_of
from actors.view import View
from engine.kernel.rulebook import Rulebook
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
        self._greedy = GreedyPolicy()

    def preferences(self, view: View) -> Iterator[Command]:
        if view.fighting and not view.me.down:
            facts = Facts(view)
            for number, line in enumerate(self._lines, start=1):
                # A turn that has run out of actions is no credit to a line that says "end".
                if line.action == "end" and view.actions_left <= 0:
                    break
                for command in commands_of(facts, line):
                    if view.is_legal(command):
                        yield command._replace(details=Details(tactic=number))
        yield from self._greedy.preferences(view)

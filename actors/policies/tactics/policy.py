"""The first line that applies is played. If none does, greedy chooses."""

from collections.abc import Iterator

from actors.policies.greedy import GreedyPolicy
from actors.policies.tactics.facts import Facts, Figure
from actors.policies.tactics.moving import moves
from actors.view import View
from engine.rulebook import Rulebook
from engine.rules.core.abilities import ACTION_FOR
from engine.scenario.model import Ability, Tactic
from engine.scenario.tactics import condition_of, words_of
from events.command import Command, Details
from events.errors import TurnwrightError

_USUAL_TARGET = {"resuscitate": "fallen ally", "convince": "captive", "karma": "self"}


class TacticsPolicy:
    def __init__(self, rules: Rulebook, character: str, seated: str) -> None:
        """A character's own list replaces their team's. `seated` begins the error."""
        sheet = rules.sheets[character]
        lines = sheet.tactics or rules.scenario.team[sheet.team].tactics
        if not lines:
            raise TurnwrightError(
                f"{seated}, and no list of them. Add one under [team.{sheet.team}], such as "
                'tactics = [{ action = "attack", target = "weakest" }]'
            )
        self._lines = lines
        self._greedy = GreedyPolicy()

    def choose(self, view: View) -> Command:
        if view.fighting and not view.me.down:
            facts = Facts(view)
            for number, line in enumerate(self._lines, start=1):
                # A turn that has run out of actions is no credit to a line that says "end".
                if line.action == "end" and view.actions_left <= 0:
                    break
                for command in _commands(facts, line):
                    if view.is_legal(command):
                        return command._replace(details=Details(tactic=number))
        return self._greedy.choose(view)


def _commands(facts: Facts, line: Tactic) -> Iterator[Command]:
    """What the line could mean now, the best first. Some of it may not be legal."""
    view = facts.view
    if wording := line.towards or line.away_from:
        # Only the best: having reached them is no reason to set off for the next.
        for figure in _meeting(facts, line, wording)[:1]:
            yield from moves(view, line, figure.at)
        return
    offered = view.proposals(line.action)
    aimed = any(command.targets for command in offered) if offered else line.target is not None
    usings = [words_of(line)] if line.using else [command.using for command in offered] or [()]
    for using in dict.fromkeys(usings):
        uses_ability = using and line.action in ACTION_FOR.values()
        ability = view.abilities.get(using[0]) if uses_ability else None
        figures = _meeting(facts, line, line.target or _usual_target(line, ability))
        if not aimed:
            if figures or (line.target is None and _holds(facts, line, None)):
                yield Command(view.name, line.action, (), using)
            continue
        commands = [Command(view.name, line.action, (each.name,), using) for each in figures]
        if ability and ability.max_targets > 1:
            names = tuple(command.targets[0] for command in commands if view.is_legal(command))
            if names:
                yield Command(view.name, line.action, names[: ability.max_targets], using)
        yield from commands


def _usual_target(line: Tactic, ability: Ability | None) -> str:
    if ability and not ability.harmful:
        return "most hurt ally" if ability.heal else "weakest ally"
    return _USUAL_TARGET.get(line.action, "nearest")


def _holds(facts: Facts, line: Tactic, target: Figure | None) -> bool:
    return line.when is None or condition_of(line.when)(facts.lookup(target))


def _meeting(facts: Facts, line: Tactic, wording: str) -> list[Figure]:
    return [figure for figure in facts.ranked(wording) if _holds(facts, line, figure)]

"""What one line of a priority list could mean at one moment, or why it is passed over."""

from collections.abc import Iterator
from typing import NamedTuple

from actors.policies.tactics.facts import Combatant, Facts
from actors.policies.tactics.moving import moves
from actors.view import View
from engine.mechanics.abilities import ACTION_FOR
from engine.planning.kit import tool_of
from engine.scenario.model import Ability, Tactic
from engine.scenario.tactics import condition_of, words_of
from events.command import Command


class Reason(NamedTuple):
    """`cause` is "condition", "target", "no gain", "unknown", or the rule that refuses it."""

    cause: str
    words: str


def commands_of(facts: Facts, line: Tactic) -> Iterator[Command]:
    """What the line could mean now, the best first. Some of it may not be legal."""
    view = facts.view
    if wording := line.towards or line.away_from:
        # Only the best: having reached them is no reason to set off for the next.
        for figure in _meeting(facts, line, wording)[:1]:
            yield from moves(view, line, figure.at)
        return
    offered = view.proposals(line.action)
    aimed = any(command.targets for command in offered) if offered else line.target is not None
    for using in _usings(view, line, offered):
        ability = _ability(view, line, using)
        figures = _meeting(facts, line, _target(view, line, ability))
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


def why_passed_over(facts: Facts, line: Tactic) -> Reason:
    """For a line that a log shows to have been passed over at this moment."""
    view = facts.view
    if line.action not in view.actions:
        return Reason("core.refusal", f"These rules have no action '{line.action}'.")
    refusals = [view.check(command) for command in commands_of(facts, line)]
    if None in refusals:
        return Reason("unknown", "The version that played this read the line otherwise.")
    for refusal in filter(None, refusals):
        return Reason(*refusal)
    [using, *_] = _usings(view, line, view.proposals(line.action))
    wording = _target(view, line, _ability(view, line, using))
    if _meeting(facts, line, wording):
        return Reason("no gain", "No move would do better than staying put.")
    if line.when and (figures := facts.ranked(wording)):
        condition, value = condition_of(line.when, view.ruleset.declared), facts.lookup(figures[0])
        unknown = [name for name in condition.names if value(name) is None]
        hidden = f" {view.name} does not know {', '.join(unknown)}." if unknown else ""
        return Reason("condition", f"Its condition does not hold.{hidden}")
    return Reason("target", f"Nobody fits '{wording}'.")


def _usings(view: View, line: Tactic, offered: list[Command]) -> list[tuple[str, ...]]:
    """Abilities that cost nothing come first, and then the strongest."""
    if line.using:
        return [words_of(line)]
    usings = list(dict.fromkeys(command.using for command in offered))
    if line.action in view.advice_on(line.action).using_by_lot:
        usings.sort(key=view.lots.__getitem__)
    elif all(_ability(view, line, using) for using in usings):
        usings.sort(key=lambda using: _preference(view, using[0]))
    return usings or [()]


def _preference(view: View, ability: str) -> tuple[bool, int, bytes]:
    tool = tool_of(view, ability)
    return not tool.free, -tool.strength, view.lots[ability]


def _ability(view: View, line: Tactic, using: tuple[str, ...]) -> Ability | None:
    return view.abilities.get(using[0]) if using and line.action in ACTION_FOR.values() else None


def _target(view: View, line: Tactic, ability: Ability | None) -> str:
    if wording := line.target or line.towards or line.away_from:
        return wording
    if ability and not ability.harmful:
        return "most hurt ally" if ability.heal else "weakest ally"
    return view.advice_on(line.action).usual_targets.get(line.action, "nearest")


def _holds(facts: Facts, line: Tactic, target: Combatant | None) -> bool:
    return line.when is None or condition_of(line.when, facts.view.ruleset.declared)(
        facts.lookup(target)
    )


def _meeting(facts: Facts, line: Tactic, wording: str) -> list[Combatant]:
    return [figure for figure in facts.ranked(wording) if _holds(facts, line, figure)]

"""What one line of a priority list could mean at one moment, or why it is passed over."""

from collections.abc import Iterator
from typing import NamedTuple

from actors.policies.tactics.aiming import area_uses, spot_uses
from actors.policies.tactics.facts import Combatant, Facts
from actors.policies.tactics.moving import moves
from actors.policies.tactics.places import areas_of, moves_by_place, nearest_spot
from actors.view import View
from engine.kernel.resolution import DECLINE, other_party
from engine.kernel.state import Character, State
from engine.mechanics.abilities import ACTION_FOR
from engine.planning.kit import tool_of
from engine.scenario.model import Ability, Area, Tactic
from engine.scenario.tactics import ANSWERING, is_answer, place_in, words_of
from events.command import Command
from events.event import Point
from events.kinds.table import Declared


class Reason(NamedTuple):
    """`cause` is "condition", "target", "no gain", "unknown", or the rule that refuses it."""

    cause: str
    words: str


_NO_GAIN = Reason("no gain", "No move would do better than staying put.")


def has_a_say(facts: Facts, line: Tactic) -> bool:
    """An offer is for the lines that answer its kind, and a turn for all the others."""
    return line.action in ANSWERING[facts.offer.asks] if facts.offer else not is_answer(line)


def commands_of(facts: Facts, line: Tactic) -> Iterator[Command]:
    """What the line could mean now, the best first. Some of it may not be legal."""
    view = facts.view
    if facts.offer:
        yield from _answers(facts, line)
        return
    if view.ask(_is_spent, line):
        return
    if place := _place(view, line):
        yield from _by_place(facts, line, _areas(view, line, place))
        return
    if isinstance(wording := line.towards or line.away_from, str):
        # Only the best: having reached them is no reason to set off for the next.
        for figure in _meeting(facts, line, wording)[:1]:
            if line.action == "use":
                yield from moves(
                    view, line, figure.at, spot_uses(view, words_of(line)[0], figure.at)
                )
            else:
                yield from moves(view, line, figure.at, view.proposals(line.action))
        return
    offered = [] if line.action == "use" else view.proposals(line.action)
    aimed = any(command.targets for command in offered) if offered else line.target is not None
    for using in _usings(view, line, offered):
        ability = _ability(view, line, using)
        figures = _meeting(facts, line, _target(view, line, ability))
        if ability and line.action == "use":
            if ability.script and ability.script.area:
                yield from area_uses(view, using[0], figures)
                continue
            if ability.aimed_at == "spot":
                yield from spot_uses(view, using[0], figures[0].at) if figures else ()
                continue
            aimed = ability.aimed_at != "self"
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


def _place(view: View, line: Tactic) -> str | Point | None:
    return view.ask(lambda state, me: place_in(state.rules, line))


def _areas(view: View, line: Tactic, place: str | Point) -> list[Area]:
    return view.ask(areas_of, place, own_first=line.towards is not None)


def _by_place(facts: Facts, line: Tactic, areas: list[Area]) -> list[Command]:
    view = facts.view
    if not (areas and _holds(facts, line, None)):
        return []
    if line.action == "use":
        offered = spot_uses(view, words_of(line)[0], nearest_spot(view, areas, view.me.spot))
    else:
        offered = view.proposals(line.action)
    return moves_by_place(view, line, areas, offered)


def _answers(facts: Facts, line: Tactic) -> list[Command]:
    view = facts.view
    if not (_is_about_its_target(facts, line) and _holds(facts, line, _other_party(facts))):
        return []
    if line.using and line.action != DECLINE:
        return [Command(view.name, line.action, (), words_of(line))]
    return view.proposals(line.action)


def _other_party(facts: Facts) -> Combatant | None:
    return next(iter(facts.named(other_party(facts.offer))), None) if facts.offer else None


def _is_about_its_target(facts: Facts, line: Tactic) -> bool:
    return line.target is None or facts.ranked(line.target)[:1] == [_other_party(facts)]


def _is_spent(state: State, me: Character, line: Tactic) -> bool:
    """An ability with no action and no price is played once a turn, or it would never stop."""
    using = words_of(line)[:1] if state.rules.resolver else ()
    ability = state.rules.abilities.get(using[0]) if using else None
    if not (ability and (script := ability.script) and script.actions == 0):
        return False
    if script.spend or script.recharge or ability.uses or ability.energy:
        return False
    earlier = (each for each in state.recent if type(each) is Declared)
    return any((each.actor, each.using[:1]) == (me.name, using) for each in earlier)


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
    if facts.offer:
        if line.when and _is_about_its_target(facts, line):
            return _unmet_condition(facts, line.when, _other_party(facts))
        return Reason("target", f"The other party is not '{line.target}'.")
    if view.ask(_is_spent, line):
        return Reason("no gain", "It is free, and has been played in this turn.")
    if place := _place(view, line):
        if not _areas(view, line, place):
            return Reason("target", f"No zone of '{place}' lies on the board.")
        if line.when and not _holds(facts, line, None):
            return _unmet_condition(facts, line.when, None)
        return _NO_GAIN
    [using, *_] = _usings(view, line, view.proposals(line.action))
    wording = _target(view, line, _ability(view, line, using))
    if _meeting(facts, line, wording):
        if line.action == "use" and not (line.towards or line.away_from):
            return Reason("target", f"No aim reaches '{wording}'.")
        return _NO_GAIN
    if line.when and (figures := facts.ranked(wording)):
        return _unmet_condition(facts, line.when, figures[0])
    return Reason("target", f"Nobody fits '{wording}'.")


def _unmet_condition(facts: Facts, when: str, target: Combatant | None) -> Reason:
    value = facts.lookup(target)
    unknown = [name for name in facts.condition(when).names if value(name) is None]
    hidden = f" {facts.view.name} does not know {', '.join(unknown)}." if unknown else ""
    return Reason("condition", f"Its condition does not hold.{hidden}")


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
    if isinstance(wording := line.target or line.towards or line.away_from, str):
        return wording
    if ability and ability.script and ability.kind == "scripted":
        if ability.aimed_at == "ally":
            return "most hurt ally" if ability.script.heal else "weakest ally"
        return {"self": "self", "fallen": "fallen ally"}.get(ability.aimed_at, "nearest")
    if ability and not ability.harmful:
        return "most hurt ally" if ability.heal else "weakest ally"
    return view.advice_on(line.action).usual_targets.get(line.action, "nearest")


def _holds(facts: Facts, line: Tactic, target: Combatant | None) -> bool:
    return line.when is None or facts.condition(line.when)(facts.lookup(target))


def _meeting(facts: Facts, line: Tactic, wording: str) -> list[Combatant]:
    return [figure for figure in facts.ranked(wording) if _holds(facts, line, figure)]

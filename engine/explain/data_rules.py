"""The designer's own rules that bear on a step: those that its events name, and those that always
hold, which leave no event."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from engine.effects.language import effects
from engine.effects.language.phrases import comparison
from engine.effects.program import BANS, DEFENCES, Program
from engine.effects.resolving.passives import change_of, passives
from engine.effects.resolving.resolver import program_of
from engine.effects.resolving.views import under_passives
from engine.effects.wording import in_words
from engine.kernel.knowledge import knows_sheets, witnessed
from engine.kernel.state import Character, State
from events.command import GM
from events.event import Event
from events.kinds.combat import Attempted, Damage, Moved, Rolled, Shrugged
from events.kinds.disputes import DATA_TABLES
from events.kinds.table import Asked, FightStarted, Refused, TurnStarted

_HOW = {
    "add": "{name}'s {number} is changed by {value:+}",
    "set": "{name}'s {number} is set to {value}",
    "multiply": "{name}'s {number} is multiplied by {value}",
    "at_least": "{name}'s {number} is at least {value}",
    "at_most": "{name}'s {number} is at most {value}",
}


def named_by(state: State, event: Event, viewer: str | None) -> list[str]:
    """The ids that an event may stand for. `state` is that before it."""
    seen = witnessed(state, event, viewer)
    ids = [*(seen.get("rules") or ())]
    if str(seen.get("rule")).partition(".")[0] in DATA_TABLES:
        ids.append(seen["rule"])
    ids += [
        f"{table}.{seen[table]}" for table in ("status", "ability", "resource") if seen.get(table)
    ]
    if isinstance(event, Asked):
        ids += (f"ability.{word}" for word in (seen.get("using") or ())[:1])
    if isinstance(event, Damage | Shrugged) and seen.get("terms"):
        if {"resists", "immune", "vulnerable"}.intersection(name for name, _ in event.terms):
            ids.append("core.damage_types")
    return ids


def citable(state: State, ids: Iterable[str], viewer: str | None) -> list[str]:
    """The text of an opponent's trait or ability is as secret as their sheet."""
    if viewer == GM or not state.rules.hides_sheets:
        return list(ids)
    knows = knows_sheets(state, viewer)
    known = [each for each in state.characters.values() if knows(each.name)]
    own = {f"trait.{name}" for each in known for name in each.sheet.traits}
    own |= {f"ability.{name}" for each in known for name in each.usable + each.known}
    return [each for each in ids if each in own or not each.startswith(("trait.", "ability."))]


def always_on(
    state: State, events: Sequence[Event], cited: Iterable[str], viewer: str | None
) -> list[dict[str, Any]]:
    """The modifiers that held for the numbers which the step used, as it began."""
    program, knows = program_of(state), knows_sheets(state, viewer)
    found: list[tuple[str, str]] = []
    if not program.passives:
        return []
    cited = list(cited)
    words = _words_of(program, cited)
    words |= set() if _pass_defence_by(program, cited) else {"target.defence"}
    for name, used in _numbers_used(state, events, words).items():
        character = state.characters.get(name)
        for number in sorted(program.passives) if character and knows(name) else ():
            assert character
            found += _bearing(program, state, character, number, used)
    shown = citable(state, (rule for rule, _ in found), viewer)
    return [{"rule": rule, "words": words} for rule, words in dict.fromkeys(found) if rule in shown]


def _bearing(
    program: Program, state: State, character: Character, number: str, used: set[str]
) -> Iterator[tuple[str, str]]:
    if number == BANS or (number != DEFENCES and number not in used):
        return
    for effect, facts in passives(program, state, character, number):
        change = change_of(effect, facts)
        if isinstance(effect, effects.Arithmetic):
            value = int(change.value) if change.how == "add" else change.value
            words = _HOW[change.how].format(
                name=character.name, number=state.rules.label(number), value=value
            )
            yield change.rule, f"{words}, under {change.label}."
        elif f"/{change.label}" in used:
            yield change.rule, f"The damage to {character.name} is changed by {change.label}."


def _words_of(program: Program, cited: Iterable[str]) -> set[str]:
    """All those in the text of the rules that took part, such as the scores in a formula."""
    scenario, words = program.scenario, set[str]()
    for table, _, name in (each.partition(".") for each in cited):
        entries = program.scripts if table == "ability" else getattr(scenario, table, None)
        if table in DATA_TABLES and entries and name in entries:
            words.update(re.findall(r"[\w.]+", in_words(entries[name])))
    return words


def _pass_defence_by(program: Program, cited: list[str]) -> bool:
    """Whether those rules have attacks, all of which say for themselves what they need."""
    own = tuple(rule.replace(".", "/", 1) + "/" for rule in cited)
    theirs = (each for name, each in program.effects.items() if name.startswith(own))
    needs = [comparison(each.attack).needs for each in theirs if isinstance(each, effects.Attack)]
    return bool(needs) and None not in needs


def _numbers_used(state: State, events: Sequence[Event], words: set[str]) -> dict[str, set[str]]:
    """For each character. A term of the damage to them is there too, after a slash."""
    used: dict[str, set[str]] = defaultdict(set)
    of_targets = {word.removeprefix("target.") for word in words if word.startswith("target.")}
    for event in events:
        match event:
            case Refused(actor=str(actor)):
                action = state.rules.actions.get(event.action)
                used[actor] |= {"actions"} if event.rule.endswith("actions") else set()
                used[actor] |= {"speed"} if action and action.speed else set()
            case TurnStarted():
                used[event.actor].add("actions")
            case FightStarted():
                for name in event.order:
                    used[name].add("initiative")
            case Moved():
                used[event.actor].add("speed")
            case Rolled():
                used[event.actor] |= {name for name, _ in event.pool}
            case Attempted():
                used[event.actor] |= words - {"defence", "speed", "actions"}
                if event.target:
                    used[event.target] |= of_targets
            case Damage() | Shrugged():
                labels = {name for name, _ in event.terms}
                guards = _guards_of(state, event.target)
                used[event.target] |= labels & guards | {f"/{n}" for n in labels}
                if event.actor:
                    used[event.actor] |= labels - guards
    return used


def _guards_of(state: State, name: str) -> set[str]:
    """The terms of a blow that are its target's numbers: defence, and the game's armour."""
    program, target = program_of(state), state.characters.get(name)
    if not (target and (usual := program.usual_roll)):
        return {"defence"}
    return {"defence", *dict(usual.armour(under_passives(program, state, target)))}

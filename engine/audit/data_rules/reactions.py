"""A reaction that the table took and the rules did not offer: why not, and how to play it."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from engine.audit.checks import Check
from engine.audit.unknown_spots.guesses import unplaced
from engine.effects.language import effects
from engine.effects.language.triggers import REACH_TRIGGERS, trigger_named, trigger_of
from engine.effects.program import Listener, Program
from engine.effects.resolving.bans import ban_on
from engine.effects.resolving.frames import AnyFrame, Ask, GoOff, Scope, to_text
from engine.effects.resolving.listening import times_used
from engine.effects.resolving.resolver import option_meant, program_of
from engine.effects.resolving.stack import RULE
from engine.effects.resolving.values import ability_held
from engine.kernel.decide import condition_results
from engine.kernel.mechanic import Rank
from engine.kernel.resolution import ANSWERS, DECLINE
from engine.kernel.state import Character, State
from engine.mechanics import abilities, space
from engine.mechanics.commands import why_down
from engine.names import short_forms
from engine.words import counted, listed
from events.command import Command
from events.kinds.combat import Attempted
from events.kinds.effects import Offered
from events.kinds.table import Declared

REACT = ANSWERS["reaction"]
# The words by which a condition asks where someone stands.
_SPATIAL = ("distance", "beside", "within", "flanked", "between", "in_sight")


class _Meant(NamedTuple):
    listener: Listener
    # The ability that it uses, and whom it answers.
    ability: str | None
    other: Character | None


def fits(offer: Offered | None, command: Command) -> bool:
    """Whether a row is an answer to that offer."""
    if offer is None or offer.actor != command.actor or offer.asks == "dice":
        return False
    if command.action == DECLINE:
        return offer.asks == "reaction"
    is_meant = not command.targets or not {offer.source, offer.target}.isdisjoint(command.targets)
    # At the edge of a turn there is no other party, so a reaction may be aimed at anyone.
    is_meant |= offer.asks == "choice" or offer.trigger.startswith("turn ")
    return is_meant and command.action == ANSWERS[offer.asks] and bool(option_meant(offer, command))


def is_unoffered(state: State, command: Command) -> bool:
    is_reaction = command.action == REACT and state.rules.resolver is not None
    return is_reaction and command.actor in state.characters and not fits(state.offer, command)


def waits_for_a_turn(state: State, command: Command) -> bool:
    """Whether a reaction answers the end or the start of a turn, and nothing that a row does."""
    meant = _meant(state, command) if is_unoffered(state, command) else None
    return meant is not None and all(each.startswith("turn ") for each in _triggers(meant.listener))


def is_for_anothers_turn(state: State, command: Command) -> bool:
    """Whether it answers the end of someone else's turn, as a legendary action does."""
    meant = _meant(state, command) if is_unoffered(state, command) else None
    if meant is None or meant.listener.clause.whose == "mine":
        return False
    return _triggers(meant.listener) == ["turn end"]


def _triggers(listener: Listener) -> list[str]:
    return [trigger_named(each) for each in listener.clause.on]


def _meant(state: State, command: Command) -> _Meant | None:
    program, me = program_of(state), state.characters[command.actor]
    own = [e for e in program.listeners.values() if e.clause.reaction and e.holds_for(me)]
    found = [
        (listener, ability)
        for listener in own
        for ability in _abilities_of(program, me, listener)
        if command.using
        and all({listener.name, ability} & {word, *short_forms(word)} for word in command.using)
    ]
    if not found:
        return None
    last = _last_command(state)
    names = [*command.targets, *((last.actor, *last.targets) if last else ())]
    other = next(
        (state.characters[n] for n in names if n in state.characters and n != me.name), None
    )
    # One attack may serve several reactions.
    return _Meant(*max(found, key=lambda each: _may_have_happened(state, me, each[0])), other)


def _abilities_of(program: Program, me: Character, listener: Listener) -> list[str | None]:
    first = listener.clause.do[0] if listener.clause.do else None
    if not isinstance(first, effects.Use):
        return [None]
    if first.from_:
        return [ability_held(me, first.from_)]
    if first.use in program.scenario.ability:
        return [first.use]
    return [name for name in me.usable if first.use in program.tags_of(name)]


def _last_command(state: State) -> Declared | None:
    declared = (event for event in reversed(state.recent) if type(event) is Declared)
    return next((event for event in declared if event.action != REACT), None)


def _may_have_happened(state: State, me: Character, listener: Listener) -> bool:
    """False if the row before plainly was none of its triggers, wherever anyone stood."""
    last = _last_command(state)
    since = takewhile(lambda event: event is not last, reversed(state.recent))
    tried = {e.success for e in since if type(e) is Attempted and e.target == me.name}
    is_aimed = bool(last and me.name in last.targets and not tried)
    is_move = bool(last and last.actor != me.name and state.rules.actions[last.action].speed)
    known = dict.fromkeys(REACH_TRIGGERS, is_move)
    if listener.clause.whose == "mine":
        known |= dict.fromkeys(("hit", "about to be hit"), is_aimed or True in tried)
        known["missed"] = is_aimed or False in tried
    return last is not None and any(known.get(each, True) for each in _triggers(listener))


def reasons(state: State, command: Command, no_map: bool) -> Iterator[Check]:
    """At least one, which fails or cannot be checked. The weightiest comes first."""
    me, meant = state.characters[command.actor], _meant(state, command)
    if meant is None:
        words = f"{me.name} has no reaction with {listed(command.using)}."
        yield Check(RULE, False, words if command.using else "'using' names no reaction.", True)
    elif me.down:
        yield Check("core.down", False, why_down(state, me), True)
    elif lacks := list(_lacks(state, me, meant.listener)):
        yield from lacks
    else:
        yield _not_set_off(state, me, meant, no_map)
    if meant and (state.offer or state.phase != "fight" or not (meant.other and meant.other.at)):
        yield Check(RULE, False, f"There is nothing for {me.name} to react to.", True)


def _lacks(state: State, me: Character, listener: Listener) -> Iterator[Check]:
    name, rule = listener.name, listener.rule
    if not me.hostile:
        yield Check(rule, False, f"{me.name} has given up the fight, and takes no reactions.")
    if ban := ban_on(program_of(state), state, me, {"reactions", name}):
        yield Check(ban, False, f"{ban.partition('.')[2]} keeps {me.name} from reacting.")
    for status in _statuses_asked_for(listener.clause.when or ""):
        if status not in me.statuses:
            label = state.rules.label(status)
            yield Check(rule, False, f"{me.name} is not {label}, and {name} needs that.")
    for resource, price in program_of(state).payable(me, listener.price).items():
        if (has := me.get(resource)) < price:
            label = state.rules.label(resource)
            yield Check(
                rule, False, f"{me.name} has {has or 'no'} {label} left; {name} takes {price}."
            )
    if listener.uses and times_used(state, listener, me) >= listener.uses:
        most = f"{counted(listener.uses, 'use')} in a {listener.clause.per}"
        yield Check(rule, False, f"{name} has {most}, and {me.name} has none left.")


def _statuses_asked_for(condition: str) -> list[str]:
    """Those of its owner's without which it cannot hold, as far as its outermost terms show."""
    while (bare := re.sub(r"\([^()]*\)", "", condition)) != condition:
        condition = bare
    terms = [] if re.search(r"\bor\b", condition) else re.split(r"\band\b", condition)
    found = (re.fullmatch(r"""\s*["'](.+)["'] in me\.statuses\s*""", term) for term in terms)
    return [each[1] for each in found if each]


def _not_set_off(state: State, me: Character, meant: _Meant, no_map: bool) -> Check:
    listener, ability, other = meant
    clause, triggers = listener.clause, _triggers(listener)
    is_on_the_way = any(each in REACH_TRIGGERS for each in triggers)
    if other and other.at and _may_have_happened(state, me, listener):
        is_spatial = is_on_the_way or clause.within is not None or ability is not None
        is_spatial |= any(word in (clause.when or "") for word in _SPATIAL)
        if is_spatial and (no_map or {me.name, other.name} & unplaced(state).keys()):
            return Check(listener.rule, None, "")
        if not is_on_the_way and (reason := _out_of_reach(state, me, meant, other)):
            return reason
    wanted = listed((f"'{each}'" for each in triggers), "or")
    wanted += f", when {clause.when}" if clause.when else ""
    words = f"{listener.name} answers {wanted}, and the row before gave {me.name} no such trigger."
    return Check(listener.rule, False, words)


def _out_of_reach(state: State, me: Character, meant: _Meant, other: Character) -> Check | None:
    listener, ability, _ = meant
    if ability:
        action = abilities.ACTION_FOR[state.rules.abilities[ability].kind]
        for found in condition_results(state, Command(me.name, action, (other.name,), (ability,))):
            is_asked = (
                found.condition.rank > Rank.BUDGET and found.condition is not abilities.on_sheet
            )
            if is_asked and not found.holds:
                return Check(found.rule, False, found.words)
    reach = listener.clause.within
    if reach is None or space.reaches(state, me, other, reach):
        return None
    words = f"{listener.name} reaches {state.rules.board.measure(reach)}, in sight."
    return Check(listener.rule, False, f"{abilities.sighting(state, me, other)}; {words}")


def as_if_offered(state: State, command: Command) -> State:
    """The state with an offer of it open. What it answers is over, and stays as it went."""
    meant, me = _meant(state, command), command.actor
    assert meant and meant.other
    listener, trigger = meant.listener, _triggers(meant.listener)[0]
    source, target = (
        (meant.other.name, me) if trigger_of(trigger).suffered else (me, meant.other.name)
    )
    if listener.clause.whose != "mine":
        source = target = meant.other.name
    scope, word = (
        Scope(me, source, target, rule=listener.rule, ability=meant.ability),
        command.using[-1],
    )
    frames: list[AnyFrame] = [Ask({word: [GoOff(trigger, listener.id, scope)]})]
    twin, about = state.copy(), (trigger, source, target, None, None)
    twin.offer = Offered(me, "reaction", (word,), (listener.rule,), *about, to_text(frames), RULE)
    return twin

"""The rules that always hold: for whom they do, and what they change."""

import math
from collections.abc import Iterator
from functools import partial

from engine.dice import Expression
from engine.effects.language import effects
from engine.effects.language.effects import NAMES, Effect
from engine.effects.program import BANS, Listener, Passive, Program
from engine.effects.resolving.arithmetic import Number, changed, number_in
from engine.effects.resolving.frames import Change, Scope
from engine.effects.resolving.raw_facts import RawFacts
from engine.effects.resolving.values import is_of_side, whole
from engine.kernel.state import Character, State
from engine.mechanics import space

_WITH_AMOUNTS = effects.Arithmetic, effects.Advantage, effects.Disadvantage


def hearers(state: State, listener: Listener, subject: Character) -> list[Character]:
    """Those for whom a clause holds, and who are what its `whose` says to its subject."""
    whose, within = listener.clause.whose, listener.clause.within
    if whose == "mine":
        return [subject] if listener.holds_for(subject) else []
    return [
        owner
        for owner in state.on_board
        if listener.holds_for(owner)
        and is_of_side(owner, subject, whose)
        and (within is None or bool(subject.at and space.reaches(state, owner, subject, within)))
    ]


def candidates(program: Program, character: Character, key: str) -> tuple[Passive, ...]:
    """Of the modifiers filed under `key`, those that could hold for a character."""
    return program.passive_index.concerning(key, character.sheet.traits, *character.statuses)


def passives(
    program: Program, state: State, character: Character, key: str, target: str | None = None
) -> Iterator[tuple[Effect, RawFacts]]:
    """The modifiers filed under `key` that hold for a character now."""
    for listener, effect in candidates(program, character, key):
        sources = []
        for owner in hearers(state, listener, character):
            if owner is character or owner.hostile:
                about = character.name, target or character.name
                facts = RawFacts(program, state, Scope(owner.name, *about, rule=listener.rule))
                if facts.holds(listener.clause.when) and facts.holds(effect.when):
                    sources.append(facts)
        if len(sources) > 1 and key != BANS:
            # Two banners are no better than the stronger one.
            sources = [max(sources, key=partial(_strength, effect))]
        for facts in sources:
            yield effect, facts


def _strength(effect: Effect, facts: RawFacts) -> Number:
    change = change_of(effect, facts)
    if not (isinstance(effect, effects.Arithmetic | effects.Resist) and change.value):
        return 0
    number = number_in(change)
    if change.how in ("add", "multiply"):
        step = number - 1 if change.how == "multiply" else number
        return max(step, -step)
    return -number if change.how == "at_most" else number


def passive_changes(program: Program, state: State, character: Character, key: str) -> list[Change]:
    if not candidates(program, character, key):
        return []
    return [change_of(effect, facts) for effect, facts in passives(program, state, character, key)]


def adjusted(program: Program, state: State, character: Character, name: str, value: int) -> int:
    return changed(value, passive_changes(program, state, character, name))


def step_cost(state: State, mover: Character) -> int:
    """What a step takes of their speed."""
    return max(state.rules.adjusted(state, mover, "step_cost", 1), 1)


def change_of(effect: Effect, facts: RawFacts) -> Change:
    how, scope = NAMES[type(effect)], facts.scope
    value, to = getattr(effect, how), getattr(effect, "to", None)
    if isinstance(value, tuple):
        by = effect.by if isinstance(effect, effects.Resist) else None
        amount = "" if by is None else str(whole(facts.exact(by)))
        return Change(how, scope.label, scope.rule, amount, words=value)
    if not isinstance(effect, _WITH_AMOUNTS):
        return Change(how, scope.label, scope.rule, str(value), scope=scope)
    compiled = facts.program.formulas.amount(value) if isinstance(value, str) else None
    types = (effect.type,) if isinstance(effect, effects.Add) and effect.type else ()
    if isinstance(compiled, Expression) and compiled.dice:
        return Change(how, scope.label, scope.rule, value, True, to, types, scope)
    exact = facts.exact(value)
    number = exact if how == "multiply" and whole(exact) == math.floor(exact) else whole(exact)
    return Change(how, scope.label, scope.rule, str(number), False, to, types, scope)

"""Tells the events of `events.kinds.combat`."""

from engine.dice import dice_in
from engine.dice.words import is_one_face, result_words, unit_of
from engine.kernel.state import State
from engine.story.purposes import purpose_named
from engine.story.registry import Seen, tells
from engine.words import counted, place, summed
from events.kinds import combat
from events.kinds.disputes import DATA_TABLES
from events.kinds.table import Declared


@tells(combat.Rolled)
def _rolled(state: State, seen: Seen) -> str:
    words = purpose_named(seen.purpose).words
    purpose = words and f" {words}"
    if seen.purpose == "damage" and state.rules.resolver:
        purpose = " for damage"
    table, _, name = (seen.rule or "").partition(".")
    if seen.purpose == "check" and table in DATA_TABLES and table != "ability":
        purpose = f" for {name}"
    if seen.faces is None:
        return f"{seen.actor} rolls{purpose}."
    if not seen.faces and dice_in(seen.pool):
        result = result_words(seen.reading, seen.sides, seen.amount)
        return f"{seen.actor} rolls {result}{purpose}; the faces were not written down."
    # Of dice that are added to a roll, it is not plain what they are.
    last = state.recent[-1] if state.rules.resolver and state.recent else None
    if type(last) is combat.Rolled and (last.actor, last.purpose) == (seen.actor, seen.purpose):
        purpose = f" on {len(seen.faces)}d{seen.sides}{purpose}"
    if not seen.faces:
        return f"{seen.actor} has no dice to roll{purpose}."
    rolls = f"{seen.actor} rolls {' '.join(map(str, seen.faces))}{purpose}"
    if is_one_face(seen.reading, seen.sides, seen.faces, seen.amount):
        return f"{rolls}."
    return f"{rolls}: {result_words(seen.reading, seen.sides, seen.amount)}."


@tells(combat.Attempted)
def _attempted(state: State, seen: Seen) -> str:
    if (rule := state.rules.rules.get(seen.rule)) and rule.told:
        return rule.told[not seen.success].format(actor=seen.actor, target=seen.target)
    rolls = (e for e in reversed(state.recent) if type(e) is combat.Rolled)
    own = (e for e in rolls if e.actor == seen.actor and not purpose_named(e.purpose).is_incidental)
    roll = next(own, None) if state.rules.resolver else None
    purpose, end = roll and roll.purpose, "."
    # Pips have bonuses to add, and so do not show by themselves what the roll came to.
    if (
        roll
        and unit_of(roll.reading, roll.sides) == "pips"
        and None not in (seen.amount, seen.needs)
    ):
        is_low = state.rules.resolver and state.rules.resolver.wants_low_rolls(seen.rule)
        # In a contest, what is needed may be one more than the other's total.
        link = ", needing" if purpose == "contest" else " against"
        end = f": {seen.amount}{link} {seen.needs}{' or less' if is_low else ''}."
    if purpose == "save":
        return f"{seen.actor} {'saves' if seen.success else 'fails to save'}{end}"
    sentence = f"{seen.actor} {'succeeds' if seen.success else 'fails'}"
    if seen.target is None:
        return sentence + end
    # A save against an attack is made under the attack's rule, but not by the attacker.
    commanding = [event.actor for event in state.recent if type(event) is Declared][-1:]
    is_attack = seen.rule.endswith(".attack") and commanding in ([], [seen.actor])
    if is_attack or purpose == "attack":
        return f"The attack {'lands on' if seen.success else 'misses'} {seen.target}{end}"
    return f"{sentence} against {seen.target}{end}"


@tells(combat.Damage)
def _damage(state: State, seen: Seen) -> str:
    hp = state.rules.label("hp")
    sentence = f"{seen.target} loses {seen.amount} {hp}"
    if seen.absorbed:
        sentence += f" and {seen.absorbed} {state.rules.label('temp_hp')}"
    if cause := getattr(seen, "cause", None):
        sentence += f" to {_dealt_by(cause, seen.actor)}"
    elif seen.terms and len(seen.terms) == 1:
        # A data rule's only term may be its dice, which say less than its name.
        table, _, name = seen.rule.partition(".")
        sentence += f" to {name if table in DATA_TABLES else seen.terms[0][0]}"
    elif seen.terms:
        blow = sum(amount for _, amount in seen.terms)
        sentence += f" ({summed(seen.terms)}{'' if blow == seen.amount else f' = {blow}'})"
    return sentence + ("." if seen.hp is None else f", leaving {seen.hp}.")


def _dealt_by(cause: str, dealer: str | None) -> str:
    if dealer is None:
        return cause
    return f"{cause}, set by {dealer}" if cause == "burning" else f"{dealer}'s {cause}"


@tells(combat.Shrugged)
def _shrugged(state: State, seen: Seen) -> str:
    return f"{seen.target} takes no damage" + (f" ({summed(seen.terms)})." if seen.terms else ".")


@tells(combat.Recover)
def _recover(state: State, seen: Seen) -> str | None:
    if seen.amount is None:
        return None
    if seen.resource in state.rules.scenario.resource:
        # Nobody chose it, and nothing came of it.
        is_idle = not seen.amount and seen.rule.startswith(("rule.", "trait.", "status."))
        return None if is_idle else _shift(state, seen, seen.amount)
    sentence = f"{seen.target} regains {seen.amount or 'no'} {state.rules.label(seen.resource)}"
    if seen.value is not None:
        sentence += f", and {'now' if seen.amount else 'still'} has {seen.value}"
    return sentence + (f"; {seen.wasted} more would pass the cap." if seen.wasted else ".")


def _shift(state: State, seen: Seen, step: int) -> str:
    """A designer's resource may be anything, and may be called by a plural."""
    change = f"{seen.value - step} → {seen.value}" if step else f"still {seen.value}"
    return f"{seen.target}'s {state.rules.label(seen.resource)}: {change}."


def _goes_without_saying(state: State, name: str, rule: str) -> bool:
    """That a reaction costs one, that a data game's budgets come back with each turn, and that
    what one member takes from a team's pool is gone for the others."""
    attribute = state.rules.attributes.get(name) if state.rules.resolver else None
    is_budget = attribute is not None and attribute.resets == "turn"
    return rule == "core.shared" or (is_budget and (rule == "core.refill" or name == "reactions"))


@tells(combat.Paid)
def _paid(state: State, seen: Seen) -> str | None:
    if seen.amount is None or _goes_without_saying(state, seen.resource, seen.rule):
        return None
    if seen.resource in state.rules.scenario.resource:
        return _shift(state, seen, -seen.amount)
    price = f"{seen.amount} {state.rules.label(seen.resource)}"
    return f"{seen.target} pays {price}, leaving {seen.value}."


@tells(combat.Changed)
def _changed(state: State, seen: Seen) -> str | None:
    if seen.value is None or _goes_without_saying(state, seen.field, seen.rule):
        return None
    field = state.rules.label(seen.field)
    return f"{seen.target}'s {field} goes from {seen.value - seen.amount} to {seen.value}."


@tells(combat.Used)
def _used(state: State, seen: Seen) -> str | None:
    if seen.ability is None:
        return None
    if not seen.amount:
        return f"{seen.target} has all the uses of {seen.ability} back."
    most = state.rules.abilities[seen.ability].uses
    if (back := state.characters[seen.target].uses.get(seen.ability, 0) - seen.amount) > 0:
        return f"{seen.target} gets {counted(back, 'use')} of {seen.ability} back."
    return f"That is use {seen.amount} of {most} for {seen.ability}."


@tells(combat.Moved)
def _moved(state: State, seen: Seen) -> str:
    start = state.characters[seen.actor].at
    if (seen.actor, "at") in state.doubts:
        return f"{seen.actor} moves to {place(seen.to)}."
    if not seen.amount or start is None:
        return f"{seen.actor} moves, but stays at {place(seen.to)}."
    length = state.rules.board.measure(seen.amount)
    return f"{seen.actor} moves {length}, from {place(start)} to {place(seen.to)}."


@tells(combat.StatusSet)
def _status_set(state: State, seen: Seen) -> str:
    lasting = "" if seen.amount is None else f" for {counted(seen.amount, 'action')}"
    return f"{seen.target} is {state.rules.label(seen.status)}{lasting}."


@tells(combat.StatusEnded)
def _status_ended(state: State, seen: Seen) -> str | None:
    if seen.status != "dead" and "dead" in state.characters[seen.target].statuses:
        return None
    return f"{seen.target} is no longer {state.rules.label(seen.status)}{_own_end(state, seen)}."


def _own_end(state: State, seen: Seen) -> str:
    """Why a status has ended by its own rule, if that has only one way to end it."""
    written = state.rules.scenario.status.get(seen.status)
    trigger = written and seen.rule == f"status.{seen.status}" and written.sure_ending(seen.status)
    return f', which ends on "{trigger}"' if trigger else ""


@tells(combat.Fell)
def _fell(state: State, seen: Seen) -> str:
    return f"{seen.target} is {state.rules.label(seen.status)}."


@tells(combat.Revived)
def _revived(state: State, seen: Seen) -> str:
    rises = f"{seen.actor} gets {seen.target} up" if seen.actor else f"{seen.target} gets up"
    if seen.at and tuple(seen.at) != state.characters[seen.target].at:
        rises += f" at {place(seen.at)}"
    return rises + ("." if seen.hp is None else f" with {seen.hp} {state.rules.label('hp')}.")

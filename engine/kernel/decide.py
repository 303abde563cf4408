"""Commands to events. Every rule about what may be done, and what comes of it, runs from here."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.compatibility import words_of
from engine.dice import Dice, KeyedDice, TypedDice, WrongDiceError
from engine.kernel.mechanic import Condition
from engine.kernel.numbers import put_in_sequence
from engine.kernel.state import Character, State
from events.command import GM, Command
from events.errors import suggestion
from events.event import Event
from events.kinds.table import Declared


class Refusal(NamedTuple):
    rule: str
    message: str


class ConditionResult(NamedTuple):
    """One condition as it stands for a command, in words."""

    rule: str
    holds: bool
    words: str
    condition: Condition


def decide(state: State, command: Command, dice: Dice) -> list[Event] | Refusal:
    """Changes nothing. Typed dice in the command take the place of `dice`."""
    if refusal := check(state, command):
        return refusal
    if command.details is None:
        return resolve(state, command, dice)
    if command.details.dice is None:
        if not (command.details.thrown and isinstance(dice, KeyedDice)):
            return resolve(state, command, dice)
        with dice.showing(command.details.thrown):
            return resolve(state, command, dice)
    typed = TypedDice(command.details.dice, behind=dice)
    try:
        events = resolve(state, command, typed)
        typed.check_all_used()
    except WrongDiceError as error:
        return Refusal("core.dice_count", str(error))
    return events


def check(state: State, command: Command) -> Refusal | None:
    """The legality check that serves `decide` and policies alike."""
    actor = state.characters.get(command.actor) or actor_of(state, command)
    tests = state.rules.tests.get(command.action)
    if actor is None or tests is None:
        return _unknown(state, command)
    for test in tests:
        if (verdict := test(state, actor, command)) and not verdict[1]:
            return Refusal(verdict[0], words_of(verdict))
    return None


def is_legal(state: State, command: Command) -> bool:
    return broken_rule(state, command) is None


def broken_rule(state: State, command: Command) -> str | None:
    """`check` without the words, for sifting many commands."""
    actor = state.characters.get(command.actor) or actor_of(state, command)
    tests = state.rules.tests.get(command.action)
    if actor is None or tests is None:
        return "core.refusal"
    for test in tests:
        if (verdict := test(state, actor, command)) and not verdict[1]:
            return verdict[0]
    return None


def condition_results(state: State, command: Command) -> Iterator[ConditionResult]:
    """The conditions that `check` goes through, up to the first firm one that fails."""
    for condition in state.rules.conditions.get(command.action, ()):
        if found := condition_result(state, command, condition):
            yield found
            if condition.firm and not found.holds:
                return


def condition_result(
    state: State, command: Command, condition: Condition
) -> ConditionResult | None:
    """None if the condition has no bearing on the command."""
    actor = actor_of(state, command)
    if verdict := actor and condition.test(state, actor, command):
        return ConditionResult(verdict[0], verdict[1], words_of(verdict), condition)
    return None


def actor_of(state: State, command: Command) -> Character | None:
    return state.rules.gm if command.actor == GM else state.characters.get(command.actor)


def resolve(state: State, command: Command, dice: Dice) -> list[Event]:
    """What comes of a command whose firm conditions hold, whatever the others say."""
    rules, name = state.rules, command.action
    if rules.resolver and name != "undo":
        return rules.resolver.resolve(state, command, dice)
    action, events = rules.actions[name], events_of(state, command, dice)
    if state.phase != "fight":
        cost = 0
    elif name == "end":
        cost = state.actions_left if state.actions_left > 0 else 0
    else:
        cost = action.cost
    who = None if command.actor == GM else command.actor
    declared = Declared(
        who, name, command.targets, command.using, command.to, command.details, action.rule, cost
    )
    events.insert(0, declared)
    return events


def events_of(state: State, command: Command, dice: Dice) -> list[Event]:
    """By the game's own rules alone, and with no event for the command itself."""
    rules, name = state.rules, command.action
    actor = state.characters.get(command.actor) or rules.gm
    events = rules.actions[name].resolve(state, actor, command, dice)
    for rider in rules.riders[name]:
        rider(state, actor, command, dice, events)
    if rules.needs_sequencing:
        put_in_sequence(state, events)
    return events


def _unknown(state: State, command: Command) -> Refusal:
    if actor_of(state, command) is None:
        hint = suggestion(command.actor, state.characters)
        return Refusal("core.refusal", f"There is nobody called '{command.actor}'. {hint}")
    hint = suggestion(command.action, state.rules.actions)
    return Refusal("core.refusal", f"These rules have no action '{command.action}'. {hint}")

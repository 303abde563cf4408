"""Puts a roll together, with the GM's and every mechanic's say, and checks its result."""

from collections.abc import Mapping

from attrs import evolve

from engine.dice import SUM, Dice, Expression, Reading, Roll, parse_dice
from engine.kernel.mechanic import Pool
from engine.kernel.state import Character, State
from engine.story import declare_purpose
from events.command import Command
from events.event import Event
from events.kinds.combat import Attempted, Rolled

Term = tuple[str, int]
# The purposes of the rolls that give a data rule's amounts, and that nothing is tried by.
DAMAGE, AMOUNT = NOT_TESTS = "damage", "amount"
declare_purpose(DAMAGE, is_incidental=True)
declare_purpose(AMOUNT, "for the amount", is_incidental=True)


def scores(character: Character, names: tuple[str, ...], modifier: int = 0) -> list[Term]:
    terms = []
    for name in names:
        terms.append((name, character.score(name)))
    if modifier:
        terms.append(("modifier", modifier))
    return terms


def roll_pool(
    state: State,
    dice: Dice,
    events: list[Event],
    roller: Character,
    command: Command,
    purpose: str,
    terms: list[Term],
    reading: Reading,
    rule: str,
    sides: int = 6,
) -> int:
    """Throw as many dice as `terms` add up to. Append the roll to `events`; return its result."""
    if command.details and command.details.modifier and roller.name == command.actor:
        terms.append(("GM", command.details.modifier))
    pool = Pool(purpose, command.targets, terms, events)
    for modify in state.rules.modify_roll:
        modify(state, roller, pool)
    rolled: Rolled = dice.roll(roller.name, purpose, tuple(terms), reading, rule, sides)
    events.append(rolled)
    return rolled.amount


def roll_dice(
    state: State,
    dice: Dice,
    events: list[Event],
    roller: Character,
    command: Command,
    purpose: str,
    text: str,
    rule: str,
    values: Mapping[str, int] | None = None,
) -> Roll:
    """Roll an expression, and append it to `events`. A name is in `values`, or is a score."""
    known = values or {}
    expression = parse_dice(text).given(lambda name: known.get(name, roller.score(name)))
    return roll_given(state, dice, events, roller, command, purpose, expression, rule)


def roll_given(
    state: State,
    dice: Dice,
    events: list[Event],
    roller: Character,
    command: Command,
    purpose: str,
    expression: Expression,
    rule: str,
) -> Roll:
    """As `roll_dice`, for an expression that has been given its scores."""
    terms = list(expression.modifiable)
    if command.details and command.details.modifier and roller.name == command.actor:
        # It is meant for the attack, and not for the damage that follows.
        if not any(type(event) is Rolled and event.actor == roller.name for event in events):
            terms.append(("GM", command.details.modifier))
    is_sum = not expression.is_pool and [term.reading for term in expression.dice[:1]] == [SUM]
    pool = Pool(purpose, command.targets, terms, events, [] if is_sum else None)
    for modify in state.rules.modify_roll:
        modify(state, roller, pool)
    expression = expression.modified(tuple(terms))
    if pool.advantages:
        expression = evolve(expression, advantages=tuple(pool.advantages))
    roll = dice.roll_expression(roller.name, purpose, expression, rule)
    events += roll.events
    return roll


def check_roll(events: list[Event], roll: Roll, needs: int, against: Character | None) -> bool:
    """Whether the roll's total reaches `needs`. Appends the attempt to `events`."""
    total, target = roll.total, None if against is None else against.name
    events.append(Attempted(roll.roller, target, total >= needs, total, needs, roll.rule))
    return total >= needs

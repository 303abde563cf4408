"""Puts a pool of dice together, with every mechanic's say, and rolls it."""

from engine.dice import Dice, Reading
from engine.mechanic import Pool
from engine.state import Character, State
from events.command import Command
from events.event import Event
from events.kinds.combat import Rolled

Term = tuple[str, int]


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
    """Append the roll to `events`, and return its result."""
    if command.details and command.details.modifier and roller.name == command.actor:
        terms.append(("GM", command.details.modifier))
    pool = Pool(purpose, command.targets, terms, events)
    for modify in state.rules.modify_roll:
        modify(state, roller, pool)
    rolled: Rolled = dice.roll(roller.name, purpose, tuple(terms), reading, rule, sides)
    events.append(rolled)
    return rolled.amount

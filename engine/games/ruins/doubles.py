"""Tests: a handful of d6, in which only doubles count."""

from engine.dice import DOUBLE, Dice
from engine.games.ruins.text import TEXT
from engine.kernel.mechanic import Mechanic, Rule
from engine.kernel.state import Character, State
from engine.mechanics.rolls import roll_pool, scores
from events.command import Command
from events.event import Event
from events.kinds.combat import Attempted

TEST = "ruins.test"


def attempt(
    state: State,
    dice: Dice,
    events: list[Event],
    actor: Character,
    command: Command,
    stat: str,
    rule: str,
    needs: int = 1,
) -> int:
    """Test a stat for this command. Returns the double, or 0 if it is under `needs`."""
    pool = scores(actor, (stat,))
    double = roll_pool(state, dice, events, actor, command, command.action, pool, DOUBLE, TEST)
    events.append(Attempted(actor.name, None, double >= needs, double, needs, rule))
    return double if double >= needs else 0


MECHANIC = Mechanic(
    rules=(
        Rule(
            TEST,
            "house",
            "To test a stat, roll that many d6 and look for the highest face that comes up two "
            "or more times. No such face is a failure.",
        ),
        Rule(
            "ruins.text",
            "ruling",
            "The page's English and French halves differ on five points. A scenario follows one "
            "half, and can settle any of the five the other way with that point's own option.",
            (TEXT,),
        ),
    ),
)

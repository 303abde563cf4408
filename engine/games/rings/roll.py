"""Pools of d6 that count hits, and contests between two of them."""

from engine.dice import Dice, hits
from engine.kernel.mechanic import Mechanic, Rule
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.mechanics.rolls import Term, roll_pool, scores
from engine.story import declare_purpose
from events.command import Command
from events.event import Event
from events.kinds.combat import Attempted, Rolled

# How the story tells a contest that is won, and one that is lost.
CONTEST = ("{actor} wins the contest.", "{target} holds firm.")

declare_purpose("resolve", "to resist")


def roll_hits(
    state: State,
    dice: Dice,
    events: list[Event],
    roller: Character,
    command: Command,
    purpose: str,
    terms: list[Term],
) -> int:
    reading = hits(state.rules.options["rings.hit_face"])
    return roll_pool(state, dice, events, roller, command, purpose, terms, reading, "rings.roll")


def contest(
    state: State, dice: Dice, actor: Character, command: Command, pair: tuple[str, ...], rule: str
) -> tuple[list[Event], bool]:
    """The actor's pair against the target's resolve. The actor needs more hits."""
    target = state.characters[command.targets[0]]
    events: list[Event] = []
    rolled = roll_hits(state, dice, events, actor, command, command.action, scores(actor, pair))
    resolve = [("resolve", int(target.sheet.resolve))]
    needs = roll_hits(state, dice, events, target, command, "resolve", resolve) + 1
    events.append(Attempted(actor.name, target.name, rolled >= needs, rolled, needs, rule))
    return events, rolled >= needs


def try_again(again: Rolled, first_try: list[Event]) -> Attempted:
    """The same attempt with a new roll, against what the first one needed."""
    failed = next(event for event in first_try if type(event) is Attempted)
    success = failed.needs is not None and again.amount >= failed.needs
    return Attempted(failed.actor, failed.target, success, again.amount, failed.needs, failed.rule)


MECHANIC = Mechanic(
    rules=(
        Rule(
            "rings.roll",
            "house",
            "Roll one d6 for each point of the stat and of the tactic or skill, plus or minus "
            "the ability's `modifier`, threat, Karma and whatever the GM gives. A pool cannot go "
            "under no dice. Every die that shows 4 or more is a hit.",
            (Option("rings.hit_face", 4, "the lowest face that is a hit", least=1, most=6),),
        ),
    ),
)

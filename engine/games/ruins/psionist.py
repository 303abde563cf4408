"""A psionist gathers PSP by moving and by recovering."""

from engine.dice import Dice
from engine.games.ruins.recover import undisturbed
from engine.games.ruins.text import disputed, reading
from engine.kernel.attributes import Attribute
from engine.kernel.mechanic import Mechanic, Rule
from engine.kernel.numbers import regain
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from events.command import Command
from events.event import Event

RULE = "ruins.psionist"


def _focus(
    state: State, actor: Character, command: Command, dice: Dice, events: list[Event]
) -> None:
    if actor.sheet.source != "psionist":
        return
    options = state.rules.options
    if command.action == "recover":
        pays = command.using == ("psp",) or reading(state.rules, "ruins.psp_from") == "any_recover"
    else:
        pays = command.to != actor.at and undisturbed(state, actor, actor.spot)
    if pays:
        events.append(
            regain(actor, actor, "psp", options["ruins.psp_gain"], options["ruins.psp_cap"], RULE)
        )


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "book, ruling",
            "Every move and every recover action of a psionist's turn adds 2 PSP, without a test "
            "and without a cap; in French, recovering counts only when it is for PSP. A move has "
            "to go somewhere, and to start where recovering would have been allowed.",
            (
                disputed("ruins.psp_from", "the recover actions that pay"),
                Option("ruins.psp_gain", 2, "PSP for each action"),
                Option("ruins.psp_cap", None, "the most PSP that can be held"),
            ),
        ),
    ),
    riders=dict.fromkeys(("recover", "move", "sprint"), _focus),
    attributes=(Attribute("psp", kind="resource", label="PSP"),),
)

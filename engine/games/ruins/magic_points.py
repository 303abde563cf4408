"""What casters start with, and how preservers and defilers gather MP."""

from collections.abc import Iterable

from engine.dice import Dice
from engine.games.ruins.doubles import attempt
from engine.games.ruins.recover import roll_gain
from engine.games.ruins.text import disputed, reading
from engine.kernel.attributes import Attribute
from engine.kernel.mechanic import Mechanic, Rule
from engine.kernel.numbers import change, regain
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from events.command import Command
from events.event import Event


def _starting_pools(state: State, character: Character) -> list[Event]:
    sheet = character.sheet
    usual_mp = 0 if sheet.source == "defiler" else sheet.mp
    mp = usual_mp if sheet.start.mp is None else sheet.start.mp
    psp = sheet.psp if sheet.start.psp is None else sheet.start.psp
    return change(character, "mp", mp, "ruins.start") + change(character, "psp", psp, "ruins.start")


def _at_later_fight(state: State, character: Character) -> Iterable[Event]:
    return _starting_pools(state, character) if state.fights > 1 else ()


def _gather(
    state: State, actor: Character, command: Command, dice: Dice, events: list[Event]
) -> None:
    if command.using != ("mp",):
        return
    options, most = state.rules.options, actor.sheet.mp
    rule = f"ruins.{actor.sheet.source}"
    if actor.sheet.source == "defiler":
        stat = reading(state.rules, "ruins.defiler_test")
        double = attempt(state, dice, events, actor, command, stat, rule)
        gain = max(most - actor.mp, 0) if double == 6 else double
    else:
        double = attempt(state, dice, events, actor, command, "power", rule)
        if double == 6:
            gain = roll_gain(actor, dice, events, rule)
        elif double > 1:
            gain = options["ruins.preserver_gain"]
        else:
            gain = options["ruins.preserver_low"] if double else 0
    events.append(regain(actor, actor, "mp", gain, most, rule))


MECHANIC = Mechanic(
    rules=(
        Rule(
            "ruins.start",
            "book, house",
            "Unless `start` says otherwise, a defiler begins with no MP, and everything else "
            "begins as on the sheet. In a campaign, MP and PSP begin each later fight that way.",
        ),
        Rule(
            "ruins.preserver",
            "book",
            "A preserver tests power for MP: 1 for a double 1, a d6 for a double 6, and 2 for the "
            "doubles in between.",
            (
                Option("ruins.preserver_low", 1, "MP from a double 1"),
                Option("ruins.preserver_gain", 2, "MP from a double 2 to 5"),
            ),
        ),
        Rule(
            "ruins.defiler",
            "book, ruling",
            "A defiler gains as many MP as the face of their double, and all that is missing on a "
            "double 6. The English text has them test magic, which we take to be power.",
            (disputed("ruins.defiler_test", "the stat that a defiler tests"),),
        ),
    ),
    riders={"recover": _gather},
    on_setup=_starting_pools,
    on_fight_start=_at_later_fight,
    attributes=(Attribute("mp", kind="resource", label="MP"),),
)

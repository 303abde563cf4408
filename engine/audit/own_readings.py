"""The ways of reading dice that a game's own code has, such as "highest". Nothing declares them."""

from collections.abc import Iterable
from contextlib import suppress

from engine.audit.dice import MiddlingDice
from engine.dice.noted import Note
from engine.kernel.decide import resolve
from engine.kernel.game import Game
from engine.kernel.rulebook import Rulebook
from engine.records.table_logs.rolls import READINGS
from engine.words import spaced
from events.command import Command
from events.kinds.combat import Rolled

_MOST_TRIED = 200


def own_readings(rules: Rulebook, commands: Iterable[Command]) -> list[str]:
    """Those that the commands come to, when they are tried as the session starts."""
    state, names = Game(rules, b"").begin().state, set[str]()
    distinct = {(each.actor, each.action, each.using): each for each in commands}
    for command in list(distinct.values())[:_MOST_TRIED]:
        # Its conditions are not asked, so the rules may fail on it in any way.
        with suppress(Exception):
            events = resolve(state, command._replace(details=None), MiddlingDice())
            names |= {spaced(each.reading).casefold() for each in events if type(each) is Rolled}
    return sorted(name for name in names - {*READINGS, "sum"} if name.replace(" ", "").isalpha())


def unusual_readings(command: Command) -> list[str]:
    groups = (command.details and command.details.dice) or ()
    names = (Note.stored_as(group).name for group in groups if isinstance(group, str))
    return [name for name in names if name not in READINGS]

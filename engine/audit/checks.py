"""What came of checking one thing about a row, and what the log then says of it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.audit.dice import DICE_RULE
from engine.kernel.decide import Refusal
from events.command import GM, Command, Details
from events.event import Event
from events.kinds.disputes import Overruled


class Check(NamedTuple):
    """A condition as it bears on a command. `holds` is None if it could not be checked."""

    rule: str
    holds: bool | None
    words: str
    firm: bool = False


def character_of(command: Command) -> str | None:
    return None if command.actor == GM else command.actor


def refusal_for(broken: Sequence[Check], details: Details) -> Refusal | None:
    """None if nothing is broken, or if the GM can let it stand and does."""
    is_refused = any(each.firm or not details.apply for each in broken)
    return Refusal(broken[0].rule, broken[0].words) if is_refused else None


def refusal_for_dice(broken: Sequence[Check], fault: str) -> Refusal:
    """A condition that was going to be let stand is the likelier cause of wrong dice."""
    return Refusal(broken[0].rule, broken[0].words) if broken else Refusal(DICE_RULE, fault)


def overruled(command: Command, broken: Sequence[Check]) -> list[Event]:
    return [Overruled(character_of(command), each.words, each.rule) for each in broken]

"""What a character or the GM asks to do. The rules turn it into events or refuse it."""

from typing import NamedTuple

from attrs import frozen

from events.event import Point

GM = "GM"


class Result(NamedTuple):
    """One thing that the table applied: `Orc.hp=3`, or with no name, `damage=7`."""

    name: str | None
    field: str
    value: int | bool | str | Point


@frozen
class Details:
    """What comes with a command now and then, mostly from a real table."""

    # Faces typed from physical dice, one group for each roll. None lets the session roll.
    dice: tuple[tuple[int, ...], ...] | None = None
    # Dice that the GM adds to the actor's roll, or takes from it.
    modifier: int = 0
    # The round and the line that a table log gives for the command.
    round: int | None = None
    line: int | None = None
    note: str | None = None
    # Nobody chose it: it follows from another command, so an undo passes over it.
    implied: bool = False
    # The line of a priority list that chose it.
    tactic: int | None = None
    # Only an audit heeds the rest: what the table applied, whether the table's word stands
    # against the rules, and whether positions went unrecorded.
    result: tuple[Result, ...] = ()
    apply: bool = False
    no_map: bool = False


class Command(NamedTuple):
    """One action, in the same terms as a row of a table log.

    A named tuple, since policies make dozens for each one that they choose.
    """

    actor: str
    action: str
    targets: tuple[str, ...] = ()
    using: tuple[str, ...] = ()
    to: Point | None = None
    details: Details | None = None

"""What a character or the GM asks to do. The rules turn it into events or refuse it."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

import msgspec
from attrs import field, frozen

from events.event import Point

GM = "GM"
# One roll as a table gives it: its faces, or in an audit a reading such as "3 hits".
Group = tuple[int, ...] | str


class Result(NamedTuple):
    """One thing that the table applied: `Orc.hp=3`, or with no name, `damage=7`.

    A change to a number is its text with a sign, such as "+3".
    """

    name: str | None
    field: str
    value: int | bool | str | Point


class Thrown(NamedTuple):
    """One of the session's rolls, for which a person threw physical dice."""

    roller: str
    purpose: str
    # How many of that roller's rolls had that purpose before.
    number: int
    sides: int
    faces: tuple[int, ...]


@frozen
class Details:
    """What comes with a command now and then, mostly from a real table."""

    # Faces typed from physical dice, one group for each roll. None lets the session roll.
    dice: tuple[Group, ...] | None = None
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
    # A result is compared as written, since equal events are shared and True equals 1.
    result: tuple[Result, ...] = field(default=(), eq=repr)
    apply: bool = False
    no_map: bool = False
    # The rows that answer it, such as a parry, since they decide which of its dice were due.
    answers: "tuple[Command, ...] | msgspec.UnsetType" = msgspec.UNSET
    # How often the row may be played, to try the ways that its open rolls could have gone.
    trials: int | msgspec.UnsetType = msgspec.UNSET
    # At a live table: the rolls, of the command and of what follows it, that people threw.
    thrown: tuple[Thrown, ...] | msgspec.UnsetType = msgspec.UNSET


class Command(msgspec.Struct, frozen=True, order=True, array_like=True, gc=False):
    """One action, in the same terms as a row of a table log.

    Like a named tuple it unpacks, slices, sorts and has `_replace`. It is quicker to make and read.
    """

    actor: str
    action: str
    targets: tuple[str, ...] = ()
    using: tuple[str, ...] = ()
    to: Point | None = None
    details: Details | None = None

    def __iter__(self) -> Iterator[Any]:
        return iter(msgspec.structs.astuple(self))

    def __getitem__(self, place: int | slice) -> Any:
        return msgspec.structs.astuple(self)[place]

    def _replace(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)

"""What an audit finds in a real table's record, and what a branch changes."""

from typing import Any, ClassVar

from attrs import frozen
from msgspec import UNSET, UnsetType

from events.event import Event, Point, stored_as


@stored_as("overrule")
@frozen
class Overruled(Event):
    """The command before it broke `rule`, and stands as the GM's ruling."""

    actor: str | None
    message: str
    rule: str

    secrets: ClassVar = {"message": "actor"}


@stored_as("unchecked")
@frozen
class Unchecked(Event):
    """`rule` could not be checked for the command before it: there were no "dice", no "map", or
    it depends on "faces", a "spot", a "roll", an "earlier roll" or a "choice" that the table has
    not given. It is `possible` if a throw was found that gives the table's results.
    """

    actor: str | None
    missing: str
    rule: str
    possible: bool | UnsetType = UNSET


@stored_as("doubt")
@frozen
class Doubted(Event):
    """Whether the state's `field` of `target` is a guess, for want of a spot or a roll.

    Where the field is "at", the real spot lies in `area`.
    """

    target: str
    field: str
    in_doubt: bool
    area: tuple[int, int, int, int] | None
    rule: str

    secrets: ClassVar = {"field": "target"}


@stored_as("mismatch")
@frozen
class Mismatched(Event):
    """The table `recorded` one value, and the rules give another. If `applied`, it stands."""

    target: str
    field: str
    recorded: int | bool | str | Point
    expected: int | bool | str | Point | None
    applied: bool
    rule: str

    secrets: ClassVar = {"recorded": "target", "expected": "target"}


# The tables of a scenario whose keys a branch may change, besides its options.
DATA_TABLES = ("rule", "trait", "status", "ability")


@stored_as("options")
@frozen
class OptionsChanged(Event):
    """From here on these options, named as in `ruins.text`, have these values.

    A key of a data rule is named by its whole path, as in `rule.flanking.enabled`.
    """

    options: dict[str, Any]
    rule: str

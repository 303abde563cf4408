"""What a table log says, once it has been read."""

from typing import NamedTuple

from attrs import frozen

from events.event import Point


class Result(NamedTuple):
    """One thing that the table applied: `Orc.hp=3`, or with no name, `damage=7`."""

    name: str | None
    field: str
    value: int | bool | str | Point


@frozen
class Row:
    # The line of the file on which the row starts, or its row number in a workbook.
    line: int
    who: str
    action: str
    targets: tuple[str, ...] = ()
    using: tuple[str, ...] = ()
    to: Point | None = None
    # The faces, one group for each roll. No groups means that no dice were written down.
    dice: tuple[tuple[int, ...], ...] = ()
    round: int | None = None
    modifier: int = 0
    note: str = ""
    result: tuple[Result, ...] = ()

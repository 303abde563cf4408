"""What a table log says, once it has been read."""

from attrs import frozen

from events.command import Group, Result
from events.event import Point


@frozen
class Row:
    # The line of the file on which the row starts, or its row number in a workbook.
    line: int
    who: str
    action: str
    targets: tuple[str, ...] = ()
    using: tuple[str, ...] = ()
    to: Point | None = None
    # One group for each roll: faces, or a reading. No groups means that no dice were written down.
    dice: tuple[Group, ...] = ()
    round: int | None = None
    modifier: int = 0
    note: str = ""
    result: tuple[Result, ...] = ()

"""One thing that a character could do next."""

from typing import NamedTuple

from engine.planning.situation import Way
from events.event import Point


class Option(NamedTuple):
    """The arguments of `Situation.consider`, and the spot to step to first, if there is one."""

    worth: int
    action: str
    targets: tuple[str, ...] = ()
    using: tuple[str, ...] = ()
    goal: Point | None = None
    reach: int = 0
    way: Way | None = None
    to: Point | None = None
    step: Point | None = None

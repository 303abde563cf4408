"""What happens only in RINGS."""

from collections.abc import Callable
from typing import ClassVar

from attrs import frozen

from events.event import Event, Recurring, stored_as


@frozen
class Insight:
    """What examining someone told, as things stood then."""

    type: str | None
    hp: int
    layers: int
    strongest: tuple[str, ...]
    weakest: tuple[str, ...]
    powers: tuple[str, ...]


@stored_as("examine")
@frozen
class Examined(Event):
    """`learners` learn about `target`. `insight` is None when the examining was blocked."""

    actor: str
    target: str
    learners: tuple[str, ...]
    insight: Insight | None
    rule: str

    def hidden_fields(self, viewer: str | None, knows: Callable[[str], bool]) -> list[str]:
        return [] if viewer in self.learners or knows(self.target) else ["insight"]


@stored_as("surrender")
@frozen
class Surrendered(Event, metaclass=Recurring):
    """`actor` gives up to the `captors`' teams, through `target`'s roll of `pair` if any."""

    actor: str
    target: str | None
    captors: tuple[str, ...]
    pair: tuple[str, ...]
    rule: str


@stored_as("side")
@frozen
class SideChanged(Event, metaclass=Recurring):
    """`target` now fights for `team`, and belongs to `home`: convinced, if the two differ."""

    actor: str | None
    target: str
    team: str
    home: str
    rule: str
    ends: ClassVar = ("surrendered", "convinced")

    @property
    def statuses(self) -> tuple[str, ...]:
        """Those that `target` gets, once rid of those that it `ends`."""
        return ("convinced",) if self.team != self.home else ()


@stored_as("threat")
@frozen
class Threatened(Event, metaclass=Recurring):
    actor: str
    target: str
    rule: str
    starts: ClassVar = "threatened"


@stored_as("leave")
@frozen
class Left(Event, metaclass=Recurring):
    """`actor` leaves the fight and the board."""

    actor: str
    rule: str


@stored_as("task")
@frozen
class TaskAdvanced(Event):
    """`team` now has `amount` successes at a task. A finished one may disarm or win."""

    actor: str
    task: str
    team: str
    amount: int
    finished: bool
    disarms: str | None
    wins: bool
    rule: str

    secrets: ClassVar = {"amount": "actor"}

"""The running of a session: commands, turns, fights, and the GM's corrections."""

from typing import Any, ClassVar

from attrs import frozen

from events.command import GM, Command, Details
from events.event import Event, Point, Recurring, stored_as


@frozen
class Asked(Event):
    """A command as it was given. `actor` is None for the GM."""

    actor: str | None
    action: str
    targets: tuple[str, ...]
    using: tuple[str, ...]
    to: Point | None
    details: Details | None
    rule: str

    secrets: ClassVar = {"details": "actor"}

    @property
    def command(self) -> Command:
        actor = self.actor or GM
        return Command(actor, self.action, self.targets, self.using, self.to, self.details)


@stored_as("command")
@frozen
class Declared(Asked, metaclass=Recurring):
    """An accepted command. `amount` is the actions it took; for `end`, those left unused."""

    amount: int


@stored_as("refusal")
@frozen
class Refused(Asked):
    """A command that broke `rule`, and so changed nothing."""

    message: str

    secrets: ClassVar = {"details": "actor", "using": "actor", "message": "actor"}


@stored_as("forfeit")
@frozen
class Forfeited(Event):
    """A policy raised, ran out of time or kept choosing illegal commands, and lost its turn."""

    actor: str
    reason: str
    rule: str

    secrets: ClassVar = {"reason": "actor"}


@stored_as("enter")
@frozen
class Entered(Event, metaclass=Recurring):
    """A character takes their place on the board; `fresh` as their sheet first had them."""

    target: str
    team: str
    at: Point
    fresh: bool
    rule: str

    changes_hp: ClassVar = True


@stored_as("exit")
@frozen
class Exited(Event, metaclass=Recurring):
    """A character is taken off the board."""

    target: str
    rule: str


@stored_as("fight_start")
@frozen
class FightStarted(Event):
    number: int
    order: tuple[str, ...]
    rule: str


@stored_as("turn")
@frozen
class TurnStarted(Event, metaclass=Recurring):
    """`actor` has the turn, with `amount` actions. Between fights `round` is 0."""

    actor: str
    round: int
    turn: int
    amount: int


@stored_as("fight_end")
@frozen
class FightEnded(Event, metaclass=Recurring):
    """`winner` is None for a draw, and `amount` is the rounds fought."""

    winner: str | None
    amount: int
    rule: str


@stored_as("result")
@frozen
class SessionDecided(Event, metaclass=Recurring):
    """The session's result. Unless it is `final`, a real table may still rest and be rewarded."""

    winner: str | None
    final: bool
    rule: str


@stored_as("undo")
@frozen
class Undone(Event):
    """Events `first` to `last` no longer count, and play is back in `round` and `turn`."""

    first: int
    last: int
    round: int
    turn: int
    rule: str


@stored_as("ruling")
@frozen
class Ruled(Event):
    """The GM sets one field or status of a character."""

    target: str
    field: str
    value: Any
    rule: str

    changes_hp: ClassVar = True
    secrets: ClassVar = {"value": "target"}

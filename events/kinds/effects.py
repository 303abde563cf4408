"""What happens under rules that are written as data: triggers, offers and lasting effects."""

from collections.abc import Callable
from typing import ClassVar, Literal

from attrs import frozen
from msgspec import UNSET, UnsetType

from events.event import Event, Point, stored_as


@stored_as("trigger")
@frozen
class Triggered(Event):
    """A part of `actor`'s rule goes off. If it is limited, that is `amount` times in `period`."""

    actor: str
    target: str | None
    trigger: str
    clause: str
    amount: int | None
    period: int | None
    rule: str

    secrets: ClassVar = {"amount": "actor", "period": "actor"}


@stored_as("invoke")
@frozen
class Invoked(Event):
    """An ability takes effect on `targets`: in an area, or, if `by_rule`, with no command."""

    actor: str
    ability: str
    targets: tuple[str, ...]
    to: Point | None
    by_rule: bool
    rule: str


@stored_as("offer")
@frozen
class Offered(Event):
    """Play waits for `actor` to decide. Each of `options` comes from that place in `rules`.

    `stack` is all that is still to be resolved, as JSON, so a session can be taken up from here.
    Once that is done, so is the command whose actor and action are `during`.
    """

    actor: str
    asks: Literal["reaction", "choice", "dice"]
    options: tuple[str, ...]
    rules: tuple[str, ...]
    trigger: str
    source: str | None
    target: str | None
    ability: str | None
    during: tuple[str, str] | None
    stack: str
    rule: str

    secrets: ClassVar = {"options": "actor", "rules": "actor"}

    def hidden_fields(self, viewer: str | None, knows: Callable[[str], bool]) -> list[str]:
        return [*super().hidden_fields(viewer, knows), "stack"]


@stored_as("answer")
@frozen
class Answered(Event):
    """The offer is closed. `choice` is None if none of its options was taken."""

    actor: str
    choice: str | None
    rule: str


@frozen
class Hold:
    """One reason why a status lasts. It ends at an `edge` of `whose` turn in `round`, if ever."""

    giver: str
    stacks: int = 1
    round: int | None = None
    whose: str | None = None
    edge: Literal["start", "end"] = "end"
    # A status of the giver's, with which it ends.
    parent: str | None = None
    # The effect that gave it, if that allows a save.
    save: str | None = None
    # It lasts while its bearer stands in a zone.
    is_zones: bool = False
    # The block of effects that follows when its time runs out.
    then: str | None = None
    # The ability that gave it. It is kept only in a game where some rule asks.
    ability: str | UnsetType = UNSET


@stored_as("hold")
@frozen
class Held(Event):
    """`target` has `amount` stacks of a status, for as long as any of `holds` lasts."""

    target: str
    status: str
    amount: int
    holds: tuple[Hold, ...]
    rule: str


@frozen
class Grant:
    """Temporary HP from one rule, which go when `hold` is over, if there is one."""

    rule: str
    amount: int
    hold: Hold | None


@stored_as("temporary")
@frozen
class Granted(Event):
    """Where `target`'s temporary HP come from, the oldest first."""

    target: str
    grants: tuple[Grant, ...]
    rule: str

    secrets: ClassVar = {"grants": "target"}


@frozen
class Zone:
    """Squares that keep a status on those whom it `affects`, for as long as `hold` lasts."""

    status: str
    squares: tuple[Point, ...]
    affects: str
    hold: Hold


@stored_as("zone")
@frozen
class ZoneLaid(Event):
    actor: str
    zone: Zone
    rule: str


@stored_as("zone_end")
@frozen
class ZoneLifted(Event):
    """The zone at that `place` among those on the board, counting from the oldest, is gone."""

    status: str
    place: int
    rule: str


@stored_as("prevent")
@frozen
class Prevented(Event):
    """A rule stops `what` from happening to, or being done by, `target`.

    For an "effect", it is the rule's own that cannot happen, and `why` says what is in the way.
    """

    target: str
    what: str
    rule: str
    why: str | UnsetType = UNSET

    secrets: ClassVar = {"why": "target"}


@stored_as("displace")
@frozen
class Displaced(Event):
    """`actor` puts `target` on another spot, `amount` away, by no move of their own."""

    actor: str
    target: str
    to: Point
    amount: int
    manner: Literal["push", "pull", "move", "teleport"]
    rule: str


@stored_as("join")
@frozen
class Joined(Event):
    """`target` joins a fight in progress, whose turns now go in `order`. `actor` called them."""

    actor: str | None
    target: str
    order: tuple[str, ...]
    rule: str


@stored_as("reorder")
@frozen
class Reordered(Event):
    """This round's turns go in `order`. If that is not the `usual` order, it is kept for later."""

    order: tuple[str, ...]
    usual: tuple[str, ...]
    rule: str


@stored_as("actions")
@frozen
class ActionsChanged(Event):
    """The turn in progress gains `amount` actions, or loses some, which leaves `value`."""

    target: str
    amount: int
    value: int
    rule: str


@stored_as("victory")
@frozen
class Won(Event):
    """`actor` wins the fight for their `team`. With no team, a rule of theirs makes it a draw."""

    actor: str
    team: str | None
    rule: str


@stored_as("loop")
@frozen
class LoopStopped(Event):
    """`rules` kept setting each other off, so nothing more is set off by this command."""

    rules: tuple[str, ...]
    rule: str


@stored_as("recharge")
@frozen
class Recharging(Event):
    """An ability must wait `amount` turns, or for a roll; at 0 it is ready."""

    target: str
    ability: str
    amount: int
    rule: str

    secrets: ClassVar = {"ability": "target", "amount": "target"}

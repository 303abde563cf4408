"""What a real table's own log shows: observations, which no rule of ours has made.

Whatever the log does not say is None. Nothing here holds table talk: a `label` is the name of a
weapon, spell or skill, taken from a field that the program filled in.
"""

from typing import Literal

from attrs import frozen

from events.event import Event, stored_as

Purpose = Literal[
    "attack", "damage", "healing", "save", "death save", "check", "initiative", "other"
]
Result = Literal["critical success", "success", "failure", "critical failure"]


@frozen
class Die:
    """One die that was thrown. `kept` is False if it was dropped or thrown again."""

    sides: int
    face: int | None
    kept: bool | None = True
    subtracted: bool = False


@frozen(kw_only=True)
class Observation(Event):
    """A reader says what was seen. These fields are filled in as it is stored."""

    # The same in every copy of the log, so that nothing is stored twice.
    key: str = ""
    # Its place in the file that it was first read from, such as "line 12".
    where: str = ""
    # ISO 8601, with a zone only if the log has one.
    time: str | None = None
    secret: bool = False
    # Fights are numbered through the whole run.
    fight: int | None = None


@stored_as("record.roll")
@frozen(kw_only=True)
class RollSeen(Observation):
    """A roll whose total is `amount`.

    `modifier` is given only if the log says what was added, and the total should be just that and
    the kept dice. With `worked_back`, a face was found by taking the modifier from the total.
    """

    actor: str
    purpose: Purpose = "other"
    label: str | None = None
    formula: str | None = None
    dice: tuple[Die, ...] = ()
    modifier: int | None = None
    amount: int | None = None
    worked_back: bool = False
    # Whether the log calls it a critical hit, or the damage of one.
    critical: bool = False


@stored_as("record.outcome")
@frozen(kw_only=True)
class OutcomeSeen(Observation):
    """`actor`'s total of `amount`, on a die that showed `natural`, was set against `needs`.

    There is one for each target. `result` is the log's own verdict, never one worked out here.
    It is `adjusted` if the log says that a rule changed it from what the total gave.
    """

    actor: str | None
    target: str | None = None
    purpose: Purpose = "attack"
    label: str | None = None
    amount: int | None = None
    natural: int | None = None
    needs: int | None = None
    result: Result | None = None
    adjusted: bool = False


@frozen(kw_only=True)
class Applied(Observation):
    """`amount` was applied to `target`, from a roll whose total was `rolled`.

    `reasons` are the log's for a difference, such as "resisted", "half" or "at full HP".
    """

    actor: str | None
    target: str | None
    amount: int
    rolled: int | None = None
    label: str | None = None
    reasons: tuple[str, ...] = ()


@stored_as("record.damage")
@frozen(kw_only=True)
class DamageSeen(Applied):
    """`down` if the log says that the target fell."""

    down: bool = False


@stored_as("record.healing")
@frozen(kw_only=True)
class HealingSeen(Applied):
    pass


@stored_as("record.round")
@frozen(kw_only=True)
class RoundSeen(Observation):
    """Round `round` has begun. `turn` is filled in as it is stored."""

    round: int
    turn: int = 0


@stored_as("record.turn")
@frozen(kw_only=True)
class TurnSeen(Observation):
    """`actor` has the turn. The numbers are filled in as it is stored; `round` is 0 if unknown."""

    actor: str
    round: int = 0
    turn: int = 0

"""What happens in a fight under any ruleset."""

from collections.abc import Callable
from typing import ClassVar

from attrs import frozen

from events.event import Event, Point, Recurring, Terms, stored_as


@stored_as("roll")
@frozen
class Rolled(Event):
    """Dice thrown. `pool` says why that many, and `amount` is the result as `reading` reads it.

    The bundled readings are "hits", "double" (0 when there is none) and "sum". A roll that has
    dice in its pool and no `faces` is one that a table noted only as a reading.
    """

    actor: str
    purpose: str
    pool: Terms
    sides: int
    faces: tuple[int, ...]
    reading: str
    amount: int
    rule: str

    secrets: ClassVar = {"pool": "actor", "faces": "actor", "amount": "actor"}


@stored_as("attempt")
@frozen
class Attempted(Event, metaclass=Recurring):
    """Whether a roll did its job: `amount` was rolled, and at least `needs` was called for.

    `needs` is None when it failed without a roll.
    """

    actor: str
    target: str | None
    success: bool
    amount: int
    needs: int | None
    rule: str

    secrets: ClassVar = {"amount": "actor", "needs": "both"}


@stored_as("damage")
@frozen
class Damage(Event, metaclass=Recurring):
    """A blow of the sum of `terms`: temporary HP `absorbed` some, and `amount` HP were lost."""

    actor: str | None
    target: str
    amount: int
    absorbed: int
    hp: int
    temp_hp: int
    terms: Terms
    rule: str

    changes_hp: ClassVar = True
    secrets: ClassVar = {"hp": "target", "temp_hp": "target", "absorbed": "target", "terms": "both"}


@stored_as("no_damage")
@frozen
class Shrugged(Event, metaclass=Recurring):
    """A blow landed, and its `terms` came to nothing."""

    actor: str | None
    target: str
    terms: Terms
    rule: str

    secrets: ClassVar = {"terms": "both"}


@stored_as("recover")
@frozen
class Recover(Event, metaclass=Recurring):
    """A try at regaining "hp", "mp" or "psp": `amount` was gained, which makes `value`."""

    actor: str
    target: str
    resource: str
    amount: int
    wasted: int
    value: int
    rule: str

    changes_hp: ClassVar = True
    secrets: ClassVar = {"wasted": "target", "value": "target"}

    def hidden_fields(self, viewer: str | None, knows: Callable[[str], bool]) -> list[str]:
        hidden = super().hidden_fields(viewer, knows)
        # Healing shows; magic gathered does not.
        return [*hidden, "amount"] if hidden and self.resource != "hp" else hidden


@stored_as("pay")
@frozen
class Paid(Event, metaclass=Recurring):
    """`target` pays `amount` of a resource, which leaves `value`."""

    target: str
    resource: str
    amount: int
    value: int
    rule: str

    changes_hp: ClassVar = True
    secrets: ClassVar = {"amount": "target", "value": "target"}


@stored_as("change")
@frozen
class Changed(Event, metaclass=Recurring):
    """A rule moves one of a character's numbers by `amount`, to `value`."""

    target: str
    field: str
    amount: int
    value: int
    rule: str

    changes_hp: ClassVar = True
    secrets: ClassVar = {"amount": "target", "value": "target"}


@stored_as("use")
@frozen
class Used(Event, metaclass=Recurring):
    """A limited ability has now been used `amount` times; 0 when it is renewed."""

    target: str
    ability: str
    amount: int
    rule: str

    secrets: ClassVar = {"ability": "target", "amount": "target"}


@stored_as("move")
@frozen
class Moved(Event, metaclass=Recurring):
    """`actor` goes `to` a spot, by a way of length `amount`."""

    actor: str
    to: Point
    amount: int
    rule: str


@stored_as("status")
@frozen
class StatusSet(Event, metaclass=Recurring):
    """A status lasts `amount` of its bearer's actions: until their count of them is `until`.

    Both are None for one that lasts until it is cleared.
    """

    actor: str | None
    target: str
    status: str
    amount: int | None
    until: int | None
    rule: str


@stored_as("status_end")
@frozen
class StatusEnded(Event, metaclass=Recurring):
    target: str
    status: str
    rule: str


@stored_as("fall")
@frozen
class Fell(Event, metaclass=Recurring):
    """`target` goes down, as "knocked_out" or "out", by `actor`'s hand if anyone's."""

    actor: str | None
    target: str
    status: str
    rule: str


@stored_as("revive")
@frozen
class Revived(Event):
    """`target` gets up `at` a spot with `hp`, having gained `amount`, and loses `cleared`."""

    actor: str | None
    target: str
    amount: int
    hp: int
    at: Point | None
    cleared: tuple[str, ...]
    rule: str

    changes_hp: ClassVar = True
    secrets: ClassVar = {"hp": "target"}

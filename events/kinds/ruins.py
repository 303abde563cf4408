"""What happens only in Ruins."""

from attrs import frozen

from events.event import Event, Point, Recurring, stored_as


@stored_as("drain")
@frozen
class Drained(Event, metaclass=Recurring):
    """A spot gives no more magic: to `actor` alone, or to anyone if it is `lasting`.

    `at` is None when the actor's last drained spot stops mattering.
    """

    actor: str
    at: Point | None
    lasting: bool
    rule: str

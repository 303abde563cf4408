"""The things that a campaign's figures count. Each belongs to one moment of its log."""

from typing import Literal, NamedTuple

from engine.records.campaign import Moment

What = Literal[
    "moments",
    "dice",
    "unrecorded",
    "lost",
    "attacks",
    "saves",
    "criticals",
    "damage",
    "damage_rolled",
    "healing",
    "healing_rolled",
    "fights",
]


class Entry(NamedTuple):
    """A die, an attack, a blow or a fight. It has only the fields that its sort needs."""

    moment: Moment
    evening: int
    actor: str = ""
    sides: int = 0
    face: int = 0
    # As in a `Throw`.
    best_of: int = 1
    subtracted: bool = False
    # Its place among all the dice of this size that the actor threw, known or not.
    nth: int = 0
    target: str = ""
    amount: int = 0
    succeeded: bool = False
    # Whether that is the log's own verdict, or else the total against what it needed.
    is_logged: bool = False
    fight: int = 0
    rounds: int = 0

    @property
    def place(self) -> tuple[str, int]:
        return self.moment.session, self.moment.seq

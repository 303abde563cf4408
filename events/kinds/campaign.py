"""What happens between fights: stages, rests and rewards."""

from collections.abc import Callable
from typing import ClassVar

from attrs import frozen

from events.event import Event, Recurring, stored_as


@frozen
class Vitals:
    name: str
    hp: int
    max_hp: int
    energy: int
    max_energy: int


@stored_as("stage")
@frozen
class StageStarted(Event):
    """Stage `number`, counted from 1, is a "fight", "short", "long", "offer", "wait" or "reward".

    `party` is how its members stand as it starts. One more, "end", closes the campaign.
    """

    number: int
    what: str
    minutes: int
    party: tuple[Vitals, ...]
    rule: str

    def hidden_fields(self, viewer: str | None, knows: Callable[[str], bool]) -> list[str]:
        return [] if all(knows(member.name) for member in self.party) else ["party"]


@stored_as("camp")
@frozen
class CampOpened(Event, metaclass=Recurring):
    """Between fights, each of `order` gets a turn to heal, swap skills and spend."""

    order: tuple[str, ...]
    rule: str


@stored_as("party_rest")
@frozen
class PartyRested(Event):
    """A "short" or "long" rest is "taken", "interrupted" or "not allowed", ending at `minutes`."""

    length: str
    outcome: str
    minutes: int
    short_rests: int
    rule: str


@stored_as("rest")
@frozen
class Rest(Event):
    """One member's share of a rest: `amount` is the HP gained, and `wasted` what the cap took."""

    actor: str
    length: str
    amount: int
    wasted: int
    hp: int
    energy_gained: int
    energy_wasted: int
    energy: int
    rule: str

    secrets: ClassVar = dict.fromkeys(
        ("amount", "wasted", "hp", "energy_gained", "energy_wasted", "energy"), "actor"
    )


@stored_as("wait")
@frozen
class Waited(Event, metaclass=Recurring):
    """`amount` minutes pass, and the clock reads `minutes`."""

    amount: int
    minutes: int
    rule: str


@stored_as("reward")
@frozen
class Rewarded(Event, metaclass=Recurring):
    """`target` gains `amount` of "xp", "mastery", "potential", "karma" or "choices"."""

    target: str
    currency: str
    amount: int
    value: int
    obstacle: str | None
    rule: str

    secrets: ClassVar = {"value": "target"}


@stored_as("item")
@frozen
class ItemGranted(Event):
    target: str
    category: str
    name: str
    rule: str

    secrets: ClassVar = {"name": "target"}


@stored_as("memorise")
@frozen
class Memorised(Event, metaclass=Recurring):
    actor: str
    skills: tuple[str, ...]
    rule: str

    secrets: ClassVar = {"skills": "actor"}


@stored_as("improve")
@frozen
class Improved(Event, metaclass=Recurring):
    """A "field", "stat" or "skill" called `name` rises to `value`, or an "ability" is learnt."""

    actor: str
    what: str
    name: str
    value: int
    rule: str

    secrets: ClassVar = {"name": "actor", "value": "actor"}

"""What a mark on a chart counts, in terms that fit in an address."""

from typing import Annotated, Any, Literal

from attrs import fields, frozen
from msgspec import Meta

Name = Annotated[str, Meta(max_length=200)]
Count = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Measure = Literal["damage", "absorbed", "wasted", "energy_gained", "energy_wasted"]
Sort = Literal["blow", "lasting", "hidden", "choice", "conversion", "test", "earning", "purchase"]

_OF_SESSIONS = {"winner", "result", "rounds", "first", "paired_with", "luck_team", "luck_band"}
_OF_FIGHTS = {"fight", "outcome"}
_OF_OFFERS = {"kind", "rule", "actor", "actor_team", "positive"}


@frozen(kw_only=True)
class Selection:
    """Sessions with a certain result, and with certain events or a certain fight.

    Any field may be unset. Most name a column of sql/selectable.sql, which says what they mean.
    """

    winner: Name | None = None
    result: Literal["won", "draw", "open"] | None = None
    rounds: Count | None = None
    # Only so many sessions from the start of the run.
    first: Count | None = None
    # Another run, which must have a session of the same index.
    paired_with: Name | None = None
    # A team's dice against everyone else's, from much worse (-2) to much better (2).
    luck_team: Name | None = None
    luck_band: Annotated[int, Meta(ge=-2, le=2)] | None = None

    fight: Count | None = None
    outcome: Literal["won", "lost", "drawn"] | None = None

    kind: Name | None = None
    sort: Sort | None = None
    actor: Name | None = None
    actor_team: Name | None = None
    has_actor: bool | None = None
    caster: Name | None = None
    target: Name | None = None
    target_team: Name | None = None
    action: Name | None = None
    what: Name | None = None
    rule: Name | None = None
    damage_type: Name | None = None
    resource: Name | None = None
    has_energy: bool | None = None
    stage: Count | None = None
    member: Name | None = None
    member_with_energy: Name | None = None
    # The number that stands for an event's `amount`, and whether it must be over 0 or be 0.
    measure: Measure | None = None
    positive: bool | None = None

    def __attrs_post_init__(self) -> None:
        if self.of_fights and self.of_events:
            raise ValueError("choose sessions by a fight or by their events, not by both")
        if (self.luck_team is None) != (self.luck_band is None):
            raise ValueError("luck_team and luck_band go together")

    def chosen(self) -> dict[str, Any]:
        given = {field.name: getattr(self, field.name) for field in fields(Selection)}
        return {key: value for key, value in given.items() if value is not None}

    @property
    def of_fights(self) -> bool:
        return bool(self.chosen().keys() & _OF_FIGHTS)

    @property
    def is_of_offers(self) -> bool:
        return self.kind == "offer" and self.chosen().keys() <= _OF_OFFERS

    @property
    def of_events(self) -> bool:
        return bool(self.chosen().keys() - _OF_SESSIONS - _OF_FIGHTS)

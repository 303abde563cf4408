"""How long each fight was, as far as the log says."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from attrs import frozen

from engine.records.campaign import Evening, Moment, names_in
from events.kinds.records import DamageSeen, RollSeen, RoundSeen, TurnSeen


@frozen
class Fight:
    """What the log does not show is None. `damage` is what was applied."""

    start: Moment
    evening: int
    rounds: int | None
    turns: int | None
    minutes: float | None
    rolls: int
    damage: int | None
    names: frozenset[str]


def fights_of(evenings: Sequence[Evening]) -> dict[int, Fight]:
    """By their numbers, in the order in which they began."""
    sittings: dict[int, dict[int, list[Moment]]] = defaultdict(lambda: defaultdict(list))
    for evening in evenings:
        for moment in evening.moments:
            if moment.seen.fight is not None:
                sittings[moment.seen.fight][evening.number].append(moment)
    return {number: _fight(own) for number, own in sittings.items()}


def _fight(sittings: dict[int, list[Moment]]) -> Fight:
    """A fight that was broken off is not timed between its evenings."""
    first = next(iter(sittings))
    seen = [moment.seen for moments in sittings.values() for moment in moments]
    spans = [span for moments in sittings.values() if (span := _minutes(moments)) is not None]
    blows = [each.amount for each in seen if isinstance(each, DamageSeen)]
    rounds = (each.round for each in seen if isinstance(each, RoundSeen | TurnSeen))
    return Fight(
        start=sittings[first][0],
        evening=first,
        rounds=max(rounds, default=0) or None,
        turns=sum(isinstance(each, TurnSeen) for each in seen) or None,
        minutes=sum(spans) if spans else None,
        rolls=sum(isinstance(each, RollSeen) for each in seen),
        damage=sum(blows) if blows else None,
        names=frozenset(name for each in seen for name in names_in(each)),
    )


def _minutes(moments: list[Moment]) -> float | None:
    """From the first moment that has a time to the last."""
    times = [moment.seen.time for moment in moments if moment.seen.time]
    if len(set(times)) < 2:
        return None
    began, ended = datetime.fromisoformat(times[0]), datetime.fromisoformat(times[-1])
    if (began.tzinfo is None) != (ended.tzinfo is None) or ended < began:
        return None
    return (ended - began).total_seconds() / 60

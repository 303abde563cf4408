"""A campaign's moments, sorted once into the entries that its figures count."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import get_args

from attrs import frozen

from analytics.charts.labels import apart
from analytics.records.dice import sort_dice
from analytics.records.entries import Entry, What
from analytics.records.fights import Fight, fights_of
from engine.records.campaign import Evening, names_in
from events.kinds.records import Applied, DamageSeen, OutcomeSeen, RollSeen

_ROLLED: dict[str, What] = {"damage": "damage_rolled", "healing": "healing_rolled"}
_TRIED: dict[str, What] = {"attack": "attacks", "save": "saves"}


@frozen(eq=False)
class Campaign:
    """`nobody` stands for an actor or a target whom the log does not name."""

    evenings: Sequence[Evening]
    entries: dict[What, list[Entry]]
    fights: dict[int, Fight]
    names: frozenset[str]
    nobody: str


def campaign_of(evenings: Sequence[Evening]) -> Campaign:
    names = frozenset(
        name for evening in evenings for moment in evening.moments for name in names_in(moment.seen)
    )
    nobody = apart("(not named)", names)
    entries: dict[What, list[Entry]] = {what: [] for what in get_args(What)}
    for evening in evenings:
        for what, entry in _entries(evening, nobody):
            entries[what].append(entry)
    entries |= sort_dice(
        (evening.number, moment, moment.seen)
        for evening in evenings
        for moment in evening.moments
        if isinstance(moment.seen, RollSeen)
    )
    fights = fights_of(evenings)
    entries["fights"] = [
        Entry(fight.start, fight.evening, fight=number, rounds=fight.rounds or 0)
        for number, fight in fights.items()
    ]
    return Campaign(evenings, entries, fights, names, nobody)


def _entries(evening: Evening, nobody: str) -> Iterator[tuple[What, Entry]]:
    # A critical hit may be marked on its roll and again on each target's outcome.
    is_counted: dict[str, bool] = defaultdict(bool)
    for moment in evening.moments:
        seen = moment.seen
        actor = getattr(seen, "actor", None) or nobody
        target = getattr(seen, "target", None) or nobody
        amount = getattr(seen, "amount", None)
        entry = Entry(moment, evening.number, actor, target=target, amount=amount or 0)
        yield "moments", entry
        if isinstance(seen, Applied):
            yield "damage" if isinstance(seen, DamageSeen) else "healing", entry
        elif isinstance(seen, RollSeen):
            if seen.purpose in _ROLLED and amount is not None:
                yield _ROLLED[seen.purpose], entry
            elif seen.purpose == "attack":
                is_counted[actor] = seen.critical
                if seen.critical:
                    yield "criticals", entry
        elif isinstance(seen, OutcomeSeen) and seen.purpose in _TRIED:
            if (succeeded := _succeeded(seen)) is not None:
                judged = entry._replace(succeeded=succeeded, is_logged=seen.result is not None)
                yield _TRIED[seen.purpose], judged
            if (seen.purpose, seen.result) == ("attack", "critical success"):
                if not is_counted[actor]:
                    yield "criticals", entry


def _succeeded(seen: OutcomeSeen) -> bool | None:
    if seen.result is not None:
        return seen.result.endswith("success")
    return None if seen.amount is None or seen.needs is None else seen.amount >= seen.needs

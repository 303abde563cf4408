"""What a log adds to those that a run holds: nothing is stored twice, and nothing is rewritten."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Self

import attrs
from attrs import define, field

from engine.records.campaign import Part, moments_of, part_of
from engine.records.importing.copies import Stored, are_copies, with_first_keys
from engine.records.importing.evenings import LogEvening
from events.kinds.records import Observation
from events.log import Log, record

# A longer evening is stored as several sessions, so that each one opens quickly.
SESSION_EVENTS = 5_000


@define
class Holdings:
    """What a run holds, by the number of each log and then by key."""

    logs: dict[int, dict[str, Stored]] = field(factory=dict)
    evenings: int = 0
    fights: int = 0

    @classmethod
    def of(cls, sessions: Iterable[Log]) -> Self:
        held = cls()
        for log in sessions:
            if part := part_of(log.header()):
                keys = held.logs.setdefault(part.log, {})
                held.evenings = max(held.evenings, part.evening)
                for _, _, seen in moments_of("", log, {}, secrets=True):
                    keys[seen.key] = Stored.of(seen, part.evening)
                    held.fights = max(held.fights, seen.fight or 0)
        return held

    def copy_of(self, evenings: Sequence[LogEvening], *, has_unique_ids: bool) -> int | None:
        """The number of the log that these are another copy of, if there is one.

        One that spans several is a copy of the first, which from then on holds the others' keys.
        """
        keys = [seen.key for evening in evenings for seen in evening.seen]
        numbers = [
            number
            for number, held in self.logs.items()
            if any(key in held for key in keys) and (has_unique_ids or are_copies(keys, [*held]))
        ]
        for number in numbers[1:]:
            self.logs[numbers[0]] |= self.logs[number]
        return numbers[0] if numbers else None

    def with_first_keys(self, log: int, evenings: Sequence[LogEvening]) -> Iterator[LogEvening]:
        """For a log that is typed by hand, so that a corrected row is not taken for a new one."""
        held = self.logs.get(log, {})
        by_evening: dict[int, dict[str, Stored]] = defaultdict(dict)
        for key, stored in held.items():
            by_evening[stored.evening][key] = stored
        for evening in evenings:
            number = next((held[seen.key].evening for seen in evening.seen if seen.key in held), 0)
            yield evening._replace(seen=with_first_keys(evening.seen, by_evening[number], held))

    def changed(self, log: int, evenings: Sequence[LogEvening]) -> Iterator[Observation]:
        """What was stored with another roller, other figures or another secrecy than it has now."""
        held = self.logs.get(log, {})
        every = (seen for evening in evenings for seen in evening.seen)
        return (seen for seen in every if seen.key in held and held[seen.key].differs_from(seen))

    def has_gaps(self, log: int, evenings: Sequence[LogEvening]) -> bool:
        """Whether something new belongs to a fight before something that is stored of it."""
        held = self.logs.get(log, {})
        return any(
            one.fight and one.fight == other.fight and one.key not in held and other.key in held
            for evening in evenings
            for one, other in pairwise(evening.seen)
        )

    def additions(self, log: int, format: str, evenings: Sequence[LogEvening]) -> Iterator[Log]:
        """What is new, as sessions. An evening or a fight that goes on keeps its number."""
        held = self.logs.get(log, {})
        for title, began, seen in evenings:
            old = [(each.fight, held[each.key]) for each in seen if each.key in held]
            new = [each for each in seen if each.key not in held]
            self.evenings += not old
            number = old[0][1].evening if old else self.evenings
            fights = {own: was.fight for own, was in old if own and was.fight}
            for own in dict.fromkeys(each.fight for each in new):
                if own and own not in fights:
                    fights[own] = self.fights = self.fights + 1
            new = [attrs.evolve(s, fight=fights[s.fight]) if s.fight else s for s in new]
            header = Part(format=format, log=log, evening=number, title=title, began=began).header()
            for first in range(0, len(new), SESSION_EVENTS):
                yield record(header, new[first : first + SESSION_EVENTS])

"""Compares a log with one that is stored: whether it is a copy, and which rows were corrected."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, Self

import attrs

from events.kinds.records import Observation, RollSeen

# Two tables' sheets share many rows by chance, but not so many in a row.
SHARED_IN_A_ROW = 4
# A copy that has lost an evening's start has none of its first rows in their places.
_FIRST_ROWS = 3


class Stored(NamedTuple):
    """What is remembered of an observation, to compare it with a later copy's."""

    evening: int
    fight: int | None
    kind: str
    roller: str | None
    figures: int
    secret: bool

    @classmethod
    def of(cls, seen: Observation, evening: int = 0) -> Self:
        figures = hash((getattr(seen, "dice", None), getattr(seen, "amount", None)))
        roller = seen.actor if isinstance(seen, RollSeen) else None
        return cls(evening, seen.fight, seen.kind, roller, figures, seen.secret)

    def differs_from(self, seen: Observation) -> bool:
        return self != self.of(seen, self.evening)._replace(fight=self.fight)


def are_copies(one: Sequence[str], other: Sequence[str]) -> bool:
    """By their keys, for logs that may share some by chance."""
    pairs = set(pairwise(["", *other]))
    is_shared = [pair in pairs for pair in pairwise(["", *one])]
    longest = max((sum(run) for _, run in groupby(is_shared)), default=0)
    return longest >= SHARED_IN_A_ROW or 2 * sum(is_shared) > min(len(one), len(other))


def with_first_keys(
    evening: list[Observation], stored: Mapping[str, Stored], log: Mapping[str, Stored]
) -> list[Observation]:
    """Gives each corrected row the key of the row that it replaces.

    `stored` is that evening of the stored `log`. A row's key follows from its cells, so a
    correction looks like one row gone and one new, with the same roller or the same figures.
    """
    keys, old_keys = [seen.key for seen in evening], list(stored)
    if not any(new == old for new, old in zip(keys[:_FIRST_ROWS], old_keys, strict=False)):
        return evening
    present = set(keys)
    # What follows the last stored row is new, except as far as stored rows are gone from the end.
    end = 1 + max(place for place, key in enumerate(keys) if key in stored)
    end += next(count for count, key in enumerate(reversed(old_keys)) if key in present)
    rekeyed = list(evening)
    for trait in ("figures", "roller"):
        gone: dict[tuple[str, object], deque[str]] = defaultdict(deque)
        for key in old_keys:
            if key not in present:
                gone[stored[key].kind, getattr(stored[key], trait)].append(key)
        for place, seen in enumerate(rekeyed[:end]):
            if seen.key not in log and (alike := gone[seen.kind, getattr(Stored.of(seen), trait)]):
                present.add(alike[0])
                rekeyed[place] = attrs.evolve(seen, key=alike.popleft())
    return rekeyed

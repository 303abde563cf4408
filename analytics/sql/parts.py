"""Runs cut into parts by the indices of their sessions, and the answers put together again.

A query that sorts or groups by session holds all those sessions in memory. Asked of one part at a
time, it needs no more for a long run than for a short one.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from attrs import frozen

Row = dict[str, Any]

PART_EVENTS = 1_000_000


@frozen
class Holding:
    """What one segment holds of one run. `place` is the segment's in the lists of files."""

    place: int
    run: str
    lowest: int
    highest: int
    events: int


def cut(holdings: Sequence[Holding]) -> Iterator[range]:
    """Ranges of indices, in order, that cover the holdings with about `PART_EVENTS` in each."""
    starts, events = list[int](), 0
    for holding in sorted(holdings, key=lambda holding: holding.lowest):
        if not starts or (events >= PART_EVENTS and holding.lowest > starts[-1]):
            starts.append(holding.lowest)
            events = 0
        events += holding.events
    end = max((holding.highest + 1 for holding in holdings), default=0)
    return (range(*bounds) for bounds in pairwise([*(starts or [0]), end]))


def places_with(holdings: Iterable[Holding], indices: range) -> list[int]:
    return sorted(
        {h.place for h in holdings if h.lowest < indices.stop and h.highest >= indices.start}
    )


def added_up(rows: Iterable[Row], *keys: str, first: Collection[str] = ()) -> list[Row]:
    """One row for each value of the `keys`, with the sums of the other columns.

    As in SQL, a sum passes over NULL. The columns of `first` are those of the earliest row.
    """
    totals: dict[str, Row] = {}
    for row in rows:
        # By its text, since a key may be a list.
        total = totals.setdefault(repr([row[key] for key in keys]), row)
        if total is not row:
            for column in row.keys() - {*keys, *first}:
                if row[column] is not None:
                    total[column] = (total[column] or 0) + row[column]
    return list(totals.values())


def nulls_last(value: object) -> tuple[bool, Any]:
    """A key that sorts as SQL does."""
    return value is None, value

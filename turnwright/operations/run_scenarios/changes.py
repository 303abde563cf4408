"""What differs between a run's scenario and that of the run before it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from attrs import frozen

from engine.scenario.keys import join_key
from engine.scenario.writing import spelt
from events.errors import TurnwrightError
from events.store import Run, Store
from turnwright.operations.results import rules_of

MOST_LISTED = 40
# What people change by hand comes before what that brings with it.
_FIRST = ("rules", "character", "team", "board", "stage", "options", "rule")


class Difference(NamedTuple):
    """A side that lacks the key has None."""

    path: tuple[str, ...]
    before: Any
    after: Any


@frozen
class Changed:
    path: str
    words: str


@frozen
class Changes:
    """`since` is the earlier run, if there is one. Of `total` changes, the first 40 are listed."""

    since: str | None
    total: int
    changes: list[Changed]


def changes_of(store: Store, run_id: str) -> Changes:
    run = store.run(run_id)
    if not (earlier := run_before(store, run)):
        return Changes(None, 0, [])
    try:
        before, after = (rules_of(store, each).resolved for each in (earlier, run))
    except TurnwrightError:
        return Changes(None, 0, [])  # A run's own page tells of its fault.
    found = sorted(
        differences(before, after),
        key=lambda each: (*_FIRST, each.path[0]).index(each.path[0]),
    )
    listed = [Changed(join_key(each.path), _in_words(each)) for each in found[:MOST_LISTED]]
    return Changes(earlier.id, len(found), listed)


def run_before(store: Store, run: Run) -> Run | None:
    """A variant's baseline, or else the last playtest of that name that is nobody's variant."""
    runs = store.runs()
    group = run.details.get("group", run.id)
    for each in reversed(runs[: [each.id for each in runs].index(run.id)]):
        if each.id == group:
            return each
        if group == run.id and (each.source, each.scenario) == ("playtest", run.scenario):
            if each.details.get("group", each.id) == each.id:
                return each
    return None


def differences(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Difference]:
    """Key by key, and through lists of tables that are as long as each other."""
    if len(path) == 1 and all(isinstance(each or {}, dict) for each in (before, after)):
        before, after = before or {}, after or {}
    if _are_tables(before) and _are_tables(after) and len(before) == len(after):
        before, after = ({str(n): t for n, t in enumerate(e, start=1)} for e in (before, after))
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from differences(before.get(key), after.get(key), (*path, key))
    elif before != after:
        yield Difference(path, before, after)


def _are_tables(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _in_words(difference: Difference) -> str:
    path, before, after = difference
    what = ", ".join(path[1:] if path[0] == "character" else path)
    if len(path) <= 2 and isinstance(after if before is None else before, dict):
        return f"{what}: {'removed' if after is None else 'added'}"
    return f"{what}: from {_shown(before)} to {_shown(after)}"


def _shown(value: Any) -> str:
    if value is None:
        return "not set"
    text = spelt(value)
    is_long = len(text) > 120 and isinstance(value, list | dict)
    return f"{len(value)} {'items' if len(value) > 1 else 'item'}" if is_long else text

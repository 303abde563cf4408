"""The names in a real log, and merging those of one character. The events keep what was written."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from engine.records.campaign import moments_of, names_in
from engine.records.limits import NAME_CHARACTERS
from engine.typed_text import quoted
from events.errors import TurnwrightError, suggestion
from events.store import Run, Store
from events.store.records import MERGED_NAMES, printable
from turnwright.operations.records.stored import merged_names, record_run


def list_names(store: Store, run_id: str, *, secrets: bool = False) -> dict[str, Any]:
    """Each character, the busiest first, and names that may well be of one character."""
    run = record_run(store, run_id)
    merged, written = merged_names(run), _written(store, run, secrets=secrets)
    characters: dict[str, dict[str, Any]] = {}
    for name, events in written.most_common():
        known_as = merged.get(name, name)
        row = characters.setdefault(known_as, {"name": known_as, "written": [], "events": 0})
        row["written"].append(name)
        row["events"] += events
    alike: dict[str, list[str]] = {}
    for name in characters:
        alike.setdefault(name.casefold(), []).append(name)
    groups = [
        list(dict.fromkeys(merged.get(name, name) for name in names if name in written))
        for names in run.details.get("aliases", ())
    ]
    return {
        "run": run.id,
        "name": run.scenario,
        "characters": sorted(characters.values(), key=lambda row: -row["events"]),
        "suggested": [names for names in (*groups, *alike.values()) if names[1:]],
    }


def merge_names(store: Store, run_id: str, names: Sequence[str], into: str) -> None:
    """`into` may be a new name. Whatever was merged into one of `names` goes with it."""
    into = printable(into.strip())
    if not 0 < len(into) <= NAME_CHARACTERS:
        raise TurnwrightError(f"A character's name has 1 to {NAME_CHARACTERS} characters.")
    with store.importing():
        run = record_run(store, run_id)
        merged, written = merged_names(run), _written(store, run, secrets=True)
        chosen = {_known(name, [*written, *merged.values()]) for name in names}
        into = merged.get(into, into) if into not in chosen | {*merged.values()} else into
        moved = (name for name in written if chosen & {name, merged.get(name)})
        _keep(store, run, merged | dict.fromkeys(moved, into))


def unmerge_names(store: Store, run_id: str, names: Sequence[str]) -> None:
    """Undoes a merge: each of `names`, and whatever was merged into it, is as it was written."""
    with store.importing():
        run = record_run(store, run_id)
        merged, written = merged_names(run), _written(store, run, secrets=True)
        chosen = {_known(name, [*written, *merged.values()]) for name in names}
        _keep(store, run, {old: new for old, new in merged.items() if not chosen & {old, new}})


def _keep(store: Store, run: Run, merged: Mapping[str, str]) -> None:
    store.finish_run(
        run.id, {MERGED_NAMES: {old: new for old, new in merged.items() if old != new}}
    )


def _written(store: Store, run: Run, *, secrets: bool) -> Counter[str]:
    return Counter(
        name
        for session in store.sessions(run.id)
        for moment in moments_of(session.id, session.log, {}, secrets=secrets)
        for name in set(names_in(moment.seen))
    )


def _known(name: str, names: Collection[str]) -> str:
    alike = {each for each in names if each.casefold() == name.strip().casefold()}
    if name in names or len(alike) == 1:
        return name if name in names else alike.pop()
    raise TurnwrightError(f"The log has nobody called {quoted(name)}. {suggestion(name, names)}")

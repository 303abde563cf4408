"""Stores a real table's log, or what a longer copy of it adds."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from engine.records.importing.additions import Holdings
from engine.records.importing.evenings import LogEvening, evenings_in
from engine.records.messages import TALK, Message, Record
from engine.words import tallied
from events.errors import TurnwrightError
from events.log import Log
from events.store import Entry, Run, Segment, Store
from events.store.segment import build_segment
from turnwright.operations.records.stored import RECORD, UNDECIDED, record_run

_SEGMENT_EVENTS = 20_000
_GAPS = (
    "This copy fills gaps in fights that were stored. They stay divided as they were first "
    "inferred. To have them inferred afresh, delete the run and import this copy again."
)
_REPEATED = "a repeat of an earlier message"
_CHANGED = "changed since it was first imported; the first version stands"


def import_record(
    store: Store,
    record: Record,
    name: str,
    *,
    title: str | None = None,
    into: str | None = None,
    apart: bool = False,
) -> dict[str, Any]:
    """It joins the run that holds another copy, or the run `into`; with `apart`, it joins none."""
    if into and apart:
        raise TurnwrightError("A log goes into a run or apart from all of them, not both.")
    evenings, skipped = _read(record)
    if not evenings:
        unread = next((each for each in skipped if each["why"] != TALK), None)
        example = f" It skipped {unread['where']}: {unread['why']}." if unread else ""
        raise TurnwrightError(
            f"{name} has no roll or result in its "
            f"{tallied(len(record.messages), 'message')}, so nothing was stored.{example}"
        )
    given = [record_run(store, into)] if into else None
    with store.importing():
        runs = [store.run(run.id) for run in given] if given else [] if apart else _records(store)
        run, held, log = _home(store, runs, record, evenings, is_given=bool(given))
        if record.is_typed:
            evenings = list(held.with_first_keys(log, evenings))
        changed = [{"where": seen.where, "why": _CHANGED} for seen in held.changed(log, evenings)]
        notes = [*record.notes, *[_GAPS] * held.has_gaps(log, evenings)]
        logs = iter(held.additions(log, record.format, evenings))
        details = _details(run, log, record, name, skipped)
        if run:
            run_id, first = run.id, run.planned
        else:
            opening = next(logs)
            run_id, first = store.reserve_id_again(opening, details), 0
            logs = chain([opening], logs)
        segments = list(_segments(run_id, first, logs))
        added = sum(segment.events for segment in segments)
        if added or not run:
            title = title or (run.scenario if run else _title(name))
            run = store.extend_run(run_id, RECORD, title, segments, details)
    return {
        "run": run.id,
        "format": record.format,
        "sessions": run.stored,
        "skipped": skipped + changed,
        "name": run.scenario,
        "new": first == 0,
        "messages": len(record.messages),
        "added": added,
        "already": sum(len(evening.seen) for evening in evenings) - added,
        "evenings": held.evenings,
        "fights": held.fights,
        "secret": sum(seen.secret for evening in evenings for seen in evening.seen),
        "notes": notes,
        "aliases": [list(names) for names in record.aliases],
    }


def _read(record: Record) -> tuple[list[LogEvening], list[dict[str, str]]]:
    messages: dict[str, Message] = {}
    skipped = []
    for message in record.messages:
        why = _REPEATED if message.id in messages else message.skipped
        messages.setdefault(message.id, message)
        if why:
            skipped.append({"where": message.where, "why": why})
    return list(evenings_in(list(messages.values()))), skipped


def _records(store: Store) -> list[Run]:
    return [run for run in store.runs() if run.source == RECORD]


def _home(
    store: Store, runs: list[Run], record: Record, evenings: list[LogEvening], *, is_given: bool
) -> tuple[Run | None, Holdings, int]:
    """The run that the log belongs in, what that holds, and the log's number there."""
    for run in runs:
        # A damaged run of another log must not stop this one from being stored.
        formats = {each["format"] for each in run.details.get("logs", {}).values()}
        if is_given or not formats or record.format in formats:
            held = Holdings.of(session.log for session in store.sessions(run.id))
            log = held.copy_of(evenings, has_unique_ids=record.has_unique_ids)
            if log or is_given:
                return run, held, log or max(held.logs, default=0) + 1
    return None, Holdings(), 1


def _segments(run_id: str, first: int, logs: Iterable[Log]) -> Iterator[Segment]:
    batch: list[Entry] = []
    events = 0
    for index, log in enumerate(logs, first):
        batch.append(Entry(index, log, UNDECIDED))
        events += len(log.lines)
        if events >= _SEGMENT_EVENTS:
            yield build_segment(run_id, batch)
            batch, events = [], 0
    if batch:
        yield build_segment(run_id, batch)


def _title(name: str) -> str:
    """Every Foundry world has its `messages` in `data`, so the folders above say more."""
    path = Path(name)
    usual = {"messages", "chat", "chatlog", "data", "current", "", "..", "."}
    stems = (each.stem for each in (path, *path.parents))
    return next((stem for stem in stems if stem.casefold() not in usual), path.name or "campaign")


def _details(
    run: Run | None, log: int, record: Record, name: str, skipped: Sequence[dict[str, str]]
) -> dict[str, Any]:
    """Of each log as its latest copy has it, and then of all of them together."""
    file = Path(name).name or name
    logs = dict(run.details.get("logs", {})) if run else {}
    logs[str(log)] = {
        "file": file,
        "format": record.format,
        "skipped": Counter(each["why"] for each in skipped),
        # A report is passed round, and should not show the folders of whoever made it.
        "notes": [
            file + note.removeprefix(name) if note.startswith(name) else note
            for note in record.notes
        ],
        "aliases": record.aliases,
    }
    each = logs.values()
    return {
        "logs": logs,
        "format": ", ".join(dict.fromkeys(log["format"] for log in each)),
        "files": [log["file"] for log in each],
        "skipped": sum((Counter(log["skipped"]) for log in each), Counter[str]()),
        "notes": list(dict.fromkeys(note for log in each for note in log["notes"])),
        "aliases": [names for log in each for names in log["aliases"]],
    }

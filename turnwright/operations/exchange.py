"""Sessions out of the store as files, and back in."""

from pathlib import Path
from typing import Any

import attrs

from engine import limits
from engine.kernel.game import Game
from engine.kernel.replay import Replay, outcome_of
from engine.records.campaign import part_of, require_sound
from engine.reproduce import Divergence, reproduce
from events.command import GM
from events.errors import LogError, TurnwrightError
from events.kinds.table import Undone
from events.log import Log, Outcome
from events.logfile import LogFile, export_log, parse_log, read_log
from events.loglines import joined, require_readable
from events.store import Store
from turnwright.operations.exported_views import export_view
from turnwright.operations.records.stored import RECORD, UNDECIDED
from turnwright.operations.records.timeline import export_timeline
from turnwright.operations.replay import open_session, story

_FAULTS_SHOWN = 10


def export_session(
    store: Store, session: str, viewer: str | None = GM, *, as_list: bool = False
) -> bytes:
    """JSON Lines, or one JSON list. A file that could not be read again is refused.

    For any viewer but the GM it is a view, which cannot be verified or imported.
    """
    data = _lines(store, session, viewer)
    if as_list:
        data = joined(data.splitlines(), as_list=True)
    if viewer == GM:
        require_readable(data, f"The session {session} cannot be exported: its file")
    return data


def _lines(store: Store, session: str, viewer: str | None) -> bytes:
    stored = store.load(session)
    if stored.run.source == RECORD:
        if view := export_timeline(stored, viewer):
            return view
    elif viewer != GM:
        session, played, viewer = open_session(store, session, viewer)
        if viewer != GM:
            return export_view(session, played, viewer)
    source = stored.run.details.get("exported_from") or stored.run.source
    about = {"session": stored.id, "scenario": stored.run.scenario, "source": source}
    kept = {key: stored.run.details.get(key) for key in ("seed_commitment", "cut")}
    kept |= {"parent": stored.parent, "parent_seq": stored.parent_seq}
    return export_log(stored.log, about | {key: kept[key] for key in kept if kept[key] is not None})


def open_file(source: Path | bytes, name: str) -> LogFile:
    return read_log(source) if isinstance(source, Path) else parse_log(source, name)


def require_bounded(played: Replay) -> None:
    undos = sum(type(event) is Undone for event in played.events)
    if undos * len(played.events) > limits.UNDOS_TIMES_EVENTS:
        raise LogError(f"{undos:,} undos are too many for a log of {len(played.events):,} events")


def import_session(store: Store, source: Path | bytes, name: str) -> dict[str, Any]:
    """A damaged file is refused. Of one that was cut, the good part is stored as unfinished."""
    file = open_file(source, name)
    if file.faults:
        faults = [f"{name}, line {line}: {text}." for line, _, text in file.faults[:_FAULTS_SHOWN]]
        raise LogError(
            "\n".join([*faults, "The file is damaged, and nothing was imported.", *file.notes])
        )
    warnings = (
        [f"{name}, line {file.warning.line}: {file.warning.message}."] if file.warning else []
    )
    if not file.log.lines:
        raise LogError(f"{name} holds no events, so nothing was imported.")
    try:
        part = part_of(file.log.header())
        outcome, divergence = _seen(file.log) if part else _played(file.log)
    except LogError as error:
        raise LogError(f"{name}: {error}") from None

    events = len(file.log.lines)
    is_cut = file.warning is not None or file.about.get("cut") is True
    if is_cut:
        outcome = attrs.evolve(outcome, winner=None, finished=False)
    if divergence and not (is_cut and divergence.seq == events):
        warnings.append(
            f"{name}: today's rules do not give event {divergence.seq}. 'verify' says more."
        )
    about = {key: value[:200] for key, value in file.about.items() if isinstance(value, str)}
    # The id comes from the content, so that importing twice stores it once.
    run_id = f"i{file.log.receipt[:7]}"
    session = _holder(store, file, about.get("session"), run_id)
    details: dict[str, Any] = {"file": Path(name).name, "cut": is_cut}
    details["exported_as"] = about.get("session")
    details |= {key: about[key] for key in ("seed_commitment",) if key in about}
    details["exported_from"] = about.get("source")
    scenario, kind = about.get("scenario", "imported"), RECORD if part else "import"
    if part:
        details |= {"format": part.format, "files": [details["file"]], "skipped": {}}
    return {
        "session": session
        or store.add_session(kind, scenario, file.log, outcome, details=details, run_id=run_id),
        "new": session is None,
        "events": events,
        "finished": outcome.finished,
        "receipt": file.log.receipt,
        "warnings": warnings,
        "notes": list(file.notes),
    }


def _played(log: Log) -> tuple[Outcome, Divergence | None]:
    played = Replay(log)
    require_bounded(played)
    story(played, range(len(played.events)))
    return outcome_of(played.state()), reproduce(Game.resume(played.header, ()), played.events)


def _seen(log: Log) -> tuple[Outcome, None]:
    require_sound(log)
    return UNDECIDED, None


def _holder(store: Store, file: LogFile, *names: str | None) -> str | None:
    """The one of those sessions that has this very log, if any does."""
    for name in filter(None, names):
        try:
            stored = store.load(name)
        except TurnwrightError:
            continue
        if stored.log.receipt == file.log.receipt:
            return stored.id
    return None

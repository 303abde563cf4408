"""Plays a real table's record through the rules, and stores it as a session."""

from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Any

import attrs

from engine.audit import run, summary
from engine.audit.commands import to_commands
from engine.audit.own_readings import own_readings
from engine.audit.unknown_spots.guesses import unplaced
from engine.kernel.knowledge import snapshot
from engine.kernel.replay import outcome_of
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import State
from engine.records.table_logs import MAX_BYTES, read_table_log
from engine.scenario.mapless import has_no_board
from events.errors import TurnwrightError
from events.store import Store
from events.store.disk import explained
from events.text import noting
from turnwright.operations.legend import legend_of


def read_table_file(path: Path) -> bytes:
    with explained("read", path), path.open("rb") as file:
        # One byte too many is enough for the reader to refuse it.
        return file.read(MAX_BYTES + 1)


def audit(
    store: Store,
    rules: Rulebook,
    data: bytes,
    name: str,
    *,
    apply: bool = False,
    no_map: bool = False,
) -> dict[str, Any]:
    """`data` is a CSV or xlsx file, called `name`. Bad input raises, and stores nothing."""
    table = read_table_log(data, name, rules.ruleset.sides)
    notes = [*rules.notes, *table.notes]
    with noting(notes):
        rows = to_commands(rules, table.rows, name)
        if table.ignored and (readings := own_readings(rules, rows)):
            table = read_table_log(data, name, rules.ruleset.sides, readings)
            rows = to_commands(rules, table.rows, name)
    try:
        found = run.audit(rules, rows, apply=apply, no_map=no_map)
    except TurnwrightError as error:
        raise TurnwrightError(f"{name}, {error}") from None
    return store_audit(
        store,
        found,
        PurePath(name).name,
        len(rows),
        notes,
        table.ignored,
        apply=apply,
        no_map=no_map,
    )


def store_audit(
    store: Store,
    found: run.AuditResult,
    name: str,
    rows: int,
    notes: Sequence[str] = (),
    ignored: Sequence[str] = (),
    *,
    apply: bool = False,
    no_map: bool = False,
) -> dict[str, Any]:
    """`notes` tell how the files were read, and `ignored` are the columns that were not."""
    log, state, rules = found.game.log(), found.game.state, found.game.rules
    details = {
        "file": name,
        "rows": rows,
        "apply": apply,
        "no_map": no_map,
        "violations": [attrs.asdict(violation) for violation in found.violations],
        "unchecked": found.unchecked,
        "not_checked": list(summary.not_checked(found)),
        "ignored_columns": list(ignored),
        "unplaced": list(unplaced(state)),
        "verdict": summary.verdict(found, rows, ignored),
        "notes": [*notes, *summary.on_ignored(ignored), *(summary.notes(found) if rows else ())],
    }
    session = store.add_session("audit", rules.name, log, outcome_of(state), details=details)
    ending = {"receipt": log.receipt, "state": _as_far_as_known(state), "legend": legend_of(rules)}
    return {"session": session, **details, **ending}


def _as_far_as_known(state: State) -> dict[str, Any]:
    """With no board, a spot that stands in for someone's is not even a guess."""
    shown = snapshot(state)
    for name in unplaced(state) if has_no_board(state.rules.scenario.board.size) else ():
        shown["characters"][name]["at"] = None
    return shown

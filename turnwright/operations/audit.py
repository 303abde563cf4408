"""Plays a real table's record through the rules, and stores it as a session."""

from pathlib import Path, PurePath
from typing import Any

import attrs

from engine.audit import run, summary
from engine.audit.commands import to_commands
from engine.audit.guesses import unplaced
from engine.kernel.knowledge import snapshot
from engine.kernel.replay import outcome_of
from engine.kernel.rulebook import Rulebook
from engine.records.spreadsheets import MAX_BYTES, read_table_log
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
    try:
        found = run.audit(rules, rows, apply=apply, no_map=no_map)
    except TurnwrightError as error:
        raise TurnwrightError(f"{name}, {error}") from None
    log, state = found.game.log(), found.game.state
    details = {
        "file": PurePath(name).name,
        "rows": len(rows),
        "apply": apply,
        "no_map": no_map,
        "violations": [attrs.asdict(violation) for violation in found.violations],
        "unchecked": found.unchecked,
        "unplaced": list(unplaced(state)),
        "verdict": summary.verdict(found, len(rows)),
        "notes": [*notes, *(summary.notes(found) if rows else ())],
    }
    session = store.add_session("audit", rules.name, log, outcome_of(state), details=details)
    ending = {"receipt": log.receipt, "state": snapshot(state), "legend": legend_of(rules)}
    return {"session": session, **details, **ending}

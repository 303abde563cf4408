"""Stores any file that `import` takes: a real table's log, or a session that was exported."""

import re
from pathlib import Path
from typing import Any

from engine.records.files.opening import read_record
from engine.records.files.text import ascii_of, opening_of
from events.errors import TurnwrightError
from events.store import Store
from events.store.disk import explained
from turnwright.operations.exchange import import_session
from turnwright.operations.records.importing import import_record

# Keys of an export's first lines, one of which is there even if it is damaged.
_EXPORTED = re.compile(rb'"(turnwright|turnwright_view|rules_version)"\s*:|\{\s*"seq"\s*:')


def import_file(
    store: Store,
    path: Path,
    name: str,
    *,
    title: str | None = None,
    into: str | None = None,
    apart: bool = False,
) -> dict[str, Any]:
    if not _is_export(path):
        record = read_record(path, name)
        return import_record(store, record, name, title=title, into=into, apart=apart)
    if title or into or apart:
        raise TurnwrightError(f"{name} is an exported session, which keeps its own name and run.")
    result = import_session(store, path, name)
    run = result["session"].partition("-")[0]
    return {"run": run, "format": "turnwright", "sessions": 1, "skipped": [], **result}


def _is_export(path: Path) -> bool:
    """What cannot be looked at first, such as a pipe, can only be one."""
    if not path.is_file():
        return path.exists() and not path.is_dir()
    with explained("read", path):
        return bool(_EXPORTED.search(ascii_of(opening_of(path)[:4096])))

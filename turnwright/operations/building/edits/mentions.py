"""Where an entry is named, so that its mentions follow when it is renamed or removed."""

import re
from collections.abc import Mapping
from typing import Any

from engine.scenario.entries import Table, table_at
from engine.scenario.spelling_out.creatures import SHEET_TABLES
from turnwright.operations.building.edits.work import Work

# Each old name, with its new one or None.
Changes = Mapping[str, str | None]

_DIRECTIONS = ("towards", "away_from")
# The keys under which an entry of each table is named elsewhere.
_NAMED_BY = {
    ("character",): ("fight", "grant", "target", *_DIRECTIONS, "summon"),
    ("creature",): ("like", "summon"),
    ("team",): ("team",),
    ("ability",): ("abilities", "known", "species", "memorised", "using", "use", "routines"),
    ("trait",): ("traits",),
    ("status",): (
        *("apply", "remove", "inflicts", "zone", "statuses", "includes", "immune", "from"),
        *_DIRECTIONS,
    ),
    ("resource",): ("spend", "restore"),
    ("board", "hazard"): ("disarms", *_DIRECTIONS),
    ("board", "ground"): _DIRECTIONS,
}
# These hold tables whose keys are the names.
_BY_KEY = ("grant", "spend", "restore")
# A routine is names among counts, "+" and "or", as in "2 claw + bite or sting".
_BETWEEN_NAMES = re.compile(r"(^\s*\d+ |\s*\+\s*(?:\d+ )?| or )")


def follow_name(work: Work, path: tuple[str, ...], new: str | None) -> None:
    """With no `new`, the name leaves lists. Where it stands alone it stays, as a fault."""
    table, old = path[:-1], path[-1]
    if table == ("resource",) and not work.outline.rules:
        return  # Its fault may be that it has the name of a sheet's key, such as "hp".
    names = [old, *work.outline.copies(old)] if table == ("character",) else [old]
    changes = {each: new and new + each.removeprefix(old) for each in names}
    if len(path) == 4 and path[0] in SHEET_TABLES and path[2] == "ability":
        # Other sheets may have one of their own by that name.
        _change(table_at(work.data, *path[:2]), ("using", "use", "routines"), changes)
    _change(work.data, _NAMED_BY.get(table, ()), changes)
    if table == ("resource",):
        for sheets in SHEET_TABLES:
            for sheet in table_at(work.data, sheets).values():
                rename_keys(table_at(sheet), changes)
                rename_keys(table_at(sheet, "start"), changes)


def rename_keys(table: Table, changes: Changes) -> None:
    """Each in its place."""
    items = [(changes.get(key, key), value) for key, value in table.items()]
    table.clear()
    table.update((key, value) for key, value in items if key is not None)


def _change(data: Any, keys: tuple[str, ...], changes: Changes) -> None:
    for item in data if isinstance(data, list) else ():
        _change(item, keys, changes)
    for key, value in table_at(data).items():
        if key in keys and isinstance(value, list):
            changed = (_changed(key, each, changes) for each in value)
            value[:] = [each for each in changed if each is not None]
        elif key in keys and isinstance(value, str):
            data[key] = _changed(key, value, changes) or value
        elif key in keys and key in _BY_KEY and isinstance(value, dict):
            rename_keys(value, changes)
        else:
            _change(value, keys, changes)


def _changed(key: str, value: Any, changes: Changes) -> Any:
    if not isinstance(value, str):
        return value
    if key == "routines":
        return "".join(changes.get(each) or each for each in _BETWEEN_NAMES.split(value))
    return changes.get(value, value)

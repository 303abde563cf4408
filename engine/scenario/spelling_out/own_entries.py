"""`[creature.wolf.ability.bite]` and `adds`: what a sheet brings, spelt out as plain tables."""

from collections.abc import Iterator
from typing import Any

from engine.names import full_names, owned
from engine.scenario.entries import Table, as_list, entries, laid_over, table_at
from engine.scenario.faults import Fault
from engine.scenario.lines import KeyPath
from engine.scenario.spelling_out.creatures import SHEET_TABLES, Line, line_of
from events.errors import suggestion

# The tables that a sheet can have of its own, and the lists that name their entries.
OWN_TABLES = {"ability": "abilities", "trait": "traits"}
KEYS = {
    "ability": 'Its own, as [creature.wolf.ability.bite], which results call "bite (wolf)".',
    "trait": "Its own traits, likewise.",
    "adds": "More `abilities`, `traits` or `tags`, on top of those that it inherits.",
    "replaces": "With true, a creature takes nothing from the library's of the same name.",
    "about": "Notes that play no part, such as a challenge rating.",
}
_ADDED_TO = (*OWN_TABLES.values(), "tags")


def own_faults(data: Table) -> Iterator[Fault]:
    """Those that would be lost, or be in the way, once own entries are lifted."""
    for kind in OWN_TABLES:
        is_needed = any(kind in e for t in SHEET_TABLES for e in entries(data, t).values())
        if is_needed and not isinstance(data.get(kind, {}), dict):
            yield Fault((kind,), f"must be a table, as in [{kind}.NAME]")
    for table in SHEET_TABLES:
        for name, sheet in entries(data, table).items():
            for key in table_at(sheet, "adds"):
                if key not in _ADDED_TO:
                    why = f"cannot be added to. {suggestion(key, _ADDED_TO)}"
                    yield Fault((table, name, "adds", key), why)
    yield from _namesake_faults(data)


def _namesake_faults(data: Table) -> Iterator[Fault]:
    """An own entry is named after its sheet, and a character may have a creature's name."""
    for name in entries(data, "creature"):
        if not all(_has_own(table_at(data, table, name)) for table in SHEET_TABLES):
            continue
        theirs, ours = (_own_of(line_of(data, table, name)) for table in SHEET_TABLES)
        for kind in OWN_TABLES:
            for short, entry in ours[kind].items():
                if theirs[kind].get(short, entry) != entry:
                    yield Fault(
                        ("character", name, kind, short),
                        f"the creature '{name[:60]}' has one too, and the two would share a name. "
                        "Rename the character, or make the change to the creature.",
                    )


def _has_own(sheet: Table) -> bool:
    return any(table_at(sheet, kind) for kind in OWN_TABLES)


def _own_of(line: Line) -> Table:
    """The first sheet's own entries, with those that it inherits."""
    own: Table = {}
    for _, sheet in reversed(line):
        own = laid_over(own, {kind: table_at(sheet, kind) for kind in OWN_TABLES})
    return own


def reworded(fault: Fault) -> Fault:
    """A key of the wrong type is left on its sheet, in case the game has one of that name."""
    match fault.path:
        case (table, _, key) if table in SHEET_TABLES and key in KEYS:
            if fault.message.startswith("unknown key"):
                kind = "true or false" if key == "replaces" else "a table"
                return Fault(fault.path, f"must be {kind}. {KEYS[str(key)]}")
    return fault


def lift_own_entries(data: Table) -> dict[KeyPath, KeyPath]:
    """Gives, for each entry that it makes, where that was written."""
    written: dict[KeyPath, KeyPath] = {}
    sheets = [(t, name, sheet) for t in SHEET_TABLES for name, sheet in entries(data, t).items()]
    changes: list[tuple[Table, Table]] = []
    for table, name, sheet in sheets:
        line = line_of(data, table, name)
        if any(key in each for _, each in line for key in KEYS):
            changes.append((sheet, _spelt_out(data, table, line, written)))
    for sheet, lists in changes:
        sheet.update(lists)
        for key in KEYS:
            if isinstance(sheet.get(key), bool if key == "replaces" else dict):
                del sheet[key]
    return written


def _spelt_out(data: Table, table: str, line: Line, written: dict[KeyPath, KeyPath]) -> Table:
    """The lists of the first sheet. One who changes an inherited entry has all as their own."""
    name, sheet = line[0]
    owner, own = next((n for n, each in line if _has_own(each)), name), _own_of(line)
    abilities = {short: owned(short, owner) for short in own["ability"]}
    for kind in OWN_TABLES if _has_own(sheet) else ():
        for short, entry in own[kind].items():
            entry = with_own_names(entry, abilities)
            if kind == "ability" and isinstance(entry, dict):
                entry["tags"] = [*as_list(entry.get("tags")), short]
            full = owned(short, owner)
            data.setdefault(kind, {})[full] = laid_over(entry, table_at(data, kind, full))
            written[kind, full] = (table, name, kind, short)
    lists = {}
    for kind, key in {**OWN_TABLES, "": "tags"}.items():
        names = full_names(owned(short, owner) for short in own.get(kind, ()))
        held = _listed([each for _, each in line], kind, key)
        if held or key in sheet:
            meant = (names.get(each, each) if isinstance(each, str) else each for each in held)
            lists[key] = list({repr(each): each for each in meant}.values())
    return lists


def _listed(line: list[Table], kind: str, key: str) -> list[Any]:
    """A sheet's list replaces the one that it inherits, and then gains its own entries."""
    held: list[Any] = []
    for sheet in reversed(line):
        held = as_list(sheet[key]) if key in sheet else held
        held = [*held, *table_at(sheet, kind), *as_list(table_at(sheet, "adds").get(key))]
    return held


def with_own_names(value: Any, abilities: dict[str, str], holder: str = "") -> Any:
    if isinstance(value, list):
        return [with_own_names(each, abilities, holder) for each in value]
    if isinstance(value, dict):
        names = abilities if holder in ("restore", "spend") else {}
        return {names.get(k, k): with_own_names(v, abilities, k) for k, v in value.items()}
    return abilities.get(value, value) if holder == "use" and isinstance(value, str) else value

"""Overrides of the entries that loading makes, such as "bite (wolf)" and "fireball 4".

A file has them as they were written, and a run as they were made. A path in either form fits both.
"""

from collections.abc import Iterator
from typing import Any

from engine.names import full_names, owned, owner_of, without_number, without_owner
from engine.scenario.entries import Table, as_list, entries, table_at, texts
from engine.scenario.keys import join_key
from engine.scenario.overrides.paths import override_at, resolve_path
from engine.scenario.spelling_out import patterns
from engine.scenario.spelling_out.creatures import (
    SHEET_TABLES,
    Line,
    ancestors,
    inherited_by,
    line_of,
    make_own,
)
from engine.scenario.spelling_out.own_entries import OWN_TABLES, with_own_names
from events.errors import TurnwrightError, suggestion

Change = tuple[str, Any]


def must_wait(data: Table, path: str) -> bool:
    """Whether what the path leads to is there only once the patterns are filled."""
    match resolve_path(data, path):
        case [kind, name, key, *rest] if kind in patterns.TABLES and key not in patterns.KEYS:
            if name not in table_at(data, kind):
                is_numbered = patterns.numbered_by(entries(data, kind), without_number(name))
                return bool(is_numbered) or name in _to_be_made(data, kind)
            entry = table_at(data, kind, name)
            if patterns.KEYS.keys() & entry.keys() and not entry.get("pattern"):
                is_unfilled = key not in entry or any("{" in text for _, text in texts(entry[key]))
                return is_unfilled and any(part.isdecimal() for part in rest)
    return False


def change_made(data: Table, path: str, value: Any) -> str:
    """For one that had to wait. Gives the path of the key that was changed."""
    kind, name, *_ = resolve_path(data, path)
    if name not in table_at(data, kind):
        raise _unknown(path, kind, name, list(table_at(data, kind)))
    return override_at(data, path, value)


def change(data: Table, path: str, value: Any) -> list[str]:
    """Gives the paths of the keys that were changed."""
    match parts := resolve_path(data, path):
        case [table, name, *keys] if table in SHEET_TABLES and name in entries(data, table):
            line = line_of(data, table, name)
            if paths := _paths_of_made(data, line, keys, path):
                return [changed for each in paths for changed in change(data, each, value)]
            value = _with_full_names(data, line, keys, value)
        case [kind, name, key, *_] if kind in patterns.TABLES:
            _check_entry(data, kind, name, key, path)
    make_own(data, parts)
    return [override_at(data, path, value)]


def _paths_of_made(data: Table, line: Line, keys: list[str], path: str) -> list[str]:
    """Where a run has what a path through a sheet's own entries means."""
    if len(keys) < 2 or keys[0] not in OWN_TABLES:
        return []
    kind, short, *rest = keys
    if short in (written := [each for _, sheet in line for each in table_at(sheet, kind)]):
        return []
    made = _made_by(data, kind, line)
    owner = next((owner_of(each) for each in made if without_owner(each) == short), None)
    if owner is None and rest:
        raise _unknown(path, f"own {kind}", short, [*written, *map(without_owner, made)])
    if owner is None:
        return []
    if not rest:
        raise TurnwrightError(f"--set {path}: a run has this spelt out. Set its keys one by one.")
    name, sheet = line[0]
    if owner != name:
        _take_over(data, name, sheet, owner)
    return [join_key([kind, each, *rest]) for each in _with_heirs(data, kind, short, name, rest[0])]


def _with_full_names(data: Table, line: Line, keys: list[str], value: Any) -> Any:
    for kind, key in OWN_TABLES.items():
        if keys == [key] and (names := full_names(_made_by(data, kind, line))):
            return _renamed(value, names)
    return value


def _check_entry(data: Table, kind: str, name: str, key: str, path: str) -> None:
    entry = table_at(data, kind, name)
    if not entry and key != "kind":
        own = [*entries(data, kind), *_to_be_made(data, kind)]
        if meant := [each for each in own if each != name and without_owner(each) == name]:
            raise TurnwrightError(
                f"--set {path}: that {kind} is someone's own. Name it as '{meant[0]}'."
            )
    has_blanks = "like" in entry or any("{" in each for each in _words_in(entry))
    if entry and key == "with" and not has_blanks:
        raise TurnwrightError(
            f"--set {path}: '{name[:60]}' has no braces to fill. A run has them filled already, "
            "so name the scenario's file, or set the key itself."
        )


def _sheets(data: Table) -> list[tuple[str, str]]:
    return [(table, name) for table in SHEET_TABLES for name in entries(data, table)]


def _to_be_made(data: Table, kind: str) -> Iterator[str]:
    for table, name in _sheets(data) if kind in OWN_TABLES else ():
        if any(table_at(data, table, name, each) for each in OWN_TABLES):
            line = line_of(data, table, name)
            yield from (owned(short, name) for _, each in line for short in table_at(each, kind))


def _made_by(data: Table, kind: str, line: Line) -> list[str]:
    """An ability that was made is tagged with its short name, unlike one that only looks so."""
    return [
        name
        for owner, _ in line
        for name, entry in entries(data, kind).items()
        if name.endswith(owned("", owner))
        and (kind != "ability" or without_owner(name) in as_list(entry.get("tags")))
    ]


def _with_heirs(data: Table, kind: str, short: str, owner: str, key: str) -> list[str]:
    """The owner's entry, and those of its heirs that have not changed that key."""
    creatures, made = entries(data, "creature"), entries(data, kind)
    heirs = (n for t, n in _sheets(data) if owner in ancestors(creatures, data[t][n]))
    names = dict.fromkeys(owned(short, each) for each in (owner, *heirs))
    value = table_at(made, owned(short, owner)).get(key)
    return [each for each in names if each in made and made[each].get(key) == value]


def _take_over(data: Table, name: str, sheet: Table, owner: str) -> None:
    """As in a file, one who changes an inherited entry has all as their own."""
    renamed = {
        kind: {old: owned(without_owner(old), name) for old in _made_by(data, kind, [(owner, {})])}
        for kind in OWN_TABLES
    }
    whole = inherited_by(entries(data, "creature"), sheet) | sheet
    for kind, key in OWN_TABLES.items():
        for old, new in renamed[kind].items():
            data[kind].setdefault(new, with_own_names(data[kind][old], renamed["ability"]))
        if renamed[kind]:
            sheet[key] = _renamed(whole.get(key), renamed[kind])


def _renamed(held: Any, names: dict[str, str]) -> list[Any]:
    return [names.get(each, each) if isinstance(each, str) else each for each in as_list(held)]


def _words_in(value: Any) -> Iterator[str]:
    """Braces may be in a key, too."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        yield from (word for each in value for word in _words_in(each))
    elif isinstance(value, str):
        yield value


def _unknown(path: str, what: str, name: str, known: list[str]) -> TurnwrightError:
    return TurnwrightError(
        f"--set {path}: there is no {what} '{name[:60]}'. {suggestion(name, known)}"
    )

"""Edits of any key, by its path."""

import copy
import tomllib
from typing import Any, Literal

from engine.scenario.documents import check_nesting
from engine.scenario.entries import BLOCKS, as_list, is_block, table_at
from engine.scenario.keys import join_key
from engine.scenario.overrides import override_at, resolve_path
from events.errors import TurnwrightError
from turnwright.operations.building.draft import SOURCE
from turnwright.operations.building.edits.mentions import follow_name, rename_keys
from turnwright.operations.building.edits.work import BaseEdit, Path, Word, Work, new_name
from turnwright.operations.building.outline import value_at

# An entry of these means something even with no keys.
_MAY_BE_EMPTY = ("team", "character", "status", "resource")


class Set(BaseEdit, frozen=True, tag="set"):
    """As --set does. What the scenario only inherits is written into it first."""

    path: Path
    value: Any

    def apply(self, work: Work) -> None:
        check_nesting({"value": self.value}, SOURCE)
        if _holds_nothing(self.value):
            raise TurnwrightError(f"{self.path}: TOML has no null. Remove the key instead.")
        override_at(work.data, join_key(_made_own(work, self.path)), copy.deepcopy(self.value))


class Enter(BaseEdit, frozen=True, tag="enter"):
    """Sets what was typed, read as TOML or else as text. Nothing at all removes the key."""

    path: Path
    text: str

    def apply(self, work: Work) -> None:
        if not self.text.strip():
            return Remove(self.path).apply(work)
        try:
            value = tomllib.loads(f"value = {self.text}")["value"]
        except (ValueError, RecursionError):
            value = self.text.strip()
        return Set(self.path, value).apply(work)


class Remove(BaseEdit, frozen=True, tag="remove"):
    """Takes out a key, an item or an entry. An entry's name leaves the lists that hold it."""

    path: Path

    def apply(self, work: Work) -> None:
        path = _made_own(work, self.path)
        if value_at(work.data, path) is None:
            return
        if not _is_inherited(work, path):
            follow_name(work, path, None)
        while True:
            holder = value_at(work.data, path[:-1])
            if isinstance(holder, list):
                del holder[int(path[-1]) - 1]
            elif path[-1] in holder:
                del holder[path[-1]]
            elif is_block(path[:-1]):
                holder.clear()  # A lone table stood for a list of one.
            path = path[:-1]
            if holder or not path or not _is_needless(work, path):
                return


class Rename(BaseEdit, frozen=True, tag="rename"):
    """Renames an entry, also where it is named. A name within a condition is left alone."""

    path: Path
    name: Word

    def apply(self, work: Work) -> None:
        *parent, old = resolve_path(work.data, self.path)
        if old not in (table := table_at(work.data, *parent)):
            raise TurnwrightError(f"The scenario has no {self.path} to rename.")
        name = new_name(self.name, table_at(work.outline.whole, *parent).keys() - {old})
        rename_keys(table, {old: name})
        follow_name(work, (*parent, old), name)
        work.made = join_key([*parent, name])


class Name(BaseEdit, frozen=True, tag="name"):
    """Gives the table at `path` a new key, such as a team or a score."""

    path: Path
    name: Word
    value: Any

    def apply(self, work: Work) -> None:
        parent = resolve_path(work.outline.whole, self.path)
        name = new_name(self.name, table_at(work.outline.whole, *parent))
        work.made = join_key([*parent, name])
        Set(work.made, self.value).apply(work)


class Tick(BaseEdit, frozen=True, tag="tick"):
    """Puts a name into a list, or takes it out."""

    path: Path
    name: Word
    held: bool = True

    def apply(self, work: Work) -> None:
        names, name = _listed(work, self.path), self.name.strip()
        if name and self.held != (name in names):
            changed = [*names, name] if self.held else [each for each in names if each != name]
            is_lifted = not changed and _is_unset_by_default(work, self.path)
            (Remove(self.path) if is_lifted else Set(self.path, changed)).apply(work)


class Append(BaseEdit, frozen=True, tag="append"):
    """A first line of tactics also has that list played, if its owner named another policy."""

    path: Path
    value: Any

    def apply(self, work: Work) -> None:
        items = [*_listed(work, self.path), self.value]
        Set(self.path, items).apply(work)
        work.made = f"{self.path}.{len(items)}"
        *parent, key = resolve_path(work.data, self.path)
        if (
            key == "tactics"
            and len(items) == 1
            and "policy" in (owner := table_at(work.data, *parent))
        ):
            owner["policy"] = "tactics"


class Reorder(BaseEdit, frozen=True, tag="reorder"):
    """Swaps an item of a list with the one before it, or after it."""

    path: Path
    by: Literal[-1, 1]

    def apply(self, work: Work) -> None:
        *parent, number = path = _made_own(work, self.path)
        items = value_at(work.data, tuple(parent))
        if not isinstance(items, list) or value_at(work.data, path) is None:
            raise TurnwrightError(f"{self.path} is no item of a list.")
        if 0 <= (other := (place := int(number) - 1) + self.by) < len(items):
            items[place], items[other] = items[other], items[place]
            work.made = join_key([*parent, str(other + 1)])


def _made_own(work: Work, dotted: str) -> tuple[str, ...]:
    """A list or a text is replaced whole, so one that the path leads into is copied first."""
    outline = work.outline
    path = tuple(resolve_path(outline.whole, dotted))
    for depth in range(1, len(path)):
        if not path[depth].isdecimal() or value_at(work.data, path[:depth]) is not None:
            continue
        value = value_at(outline.whole, path[:depth])
        if outline.rules and (value is None or (isinstance(value, str) and "{" in value)):
            value = value_at(outline.rules.resolved, path[:depth])  # A pattern makes it.
        if isinstance(value, list | str) or (value and is_block(path[:depth])):
            override_at(work.data, join_key(path[:depth]), copy.deepcopy(value))
    return path


def _listed(work: Work, dotted: str) -> list[Any]:
    outline = work.outline
    path = tuple(resolve_path(outline.whole, dotted))
    value = value_at(outline.whole, path)
    if value is None and outline.rules and path[0] == "options":
        value = value_at(outline.rules.resolved, path)
    return as_list(value)


def _is_unset_by_default(work: Work, dotted: str) -> bool:
    """An empty list would allow nothing, where no list at all allows anything."""
    options = work.outline.ruleset.options() if work.outline.ruleset else {}
    option = options.get(dotted.removeprefix("options."))
    return option is not None and option.default is None


def _is_inherited(work: Work, path: tuple[str, ...]) -> bool:
    others = (each for each in work.outline.layers if each.source != SOURCE)
    return any(value_at(each.data, path) is not None for each in others)


def _is_needless(work: Work, path: tuple[str, ...]) -> bool:
    """Of a table or a list that has been left empty."""
    if path[-1].isdecimal():
        return False
    if path[-1] in BLOCKS:
        return not _is_inherited(work, path)
    if len(path) <= 2 and path[0] in _MAY_BE_EMPTY:
        return _is_inherited(work, path) or path in (("status",), ("resource",))
    return True


def _holds_nothing(value: Any) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value is None or any(map(_holds_nothing, inner))

"""Looks at a scenario's plain data before it is checked, when any value may be of any type."""

from collections.abc import Iterator
from typing import Any

import attrs

from engine.effects.language.effects import EFFECTS, Effect
from engine.effects.language.keys import spelling
from engine.effects.language.tables import Clause, Rule, Script

Table = dict[str, Any]
# A table's name and an entry's, as in [ability.axe].
Entry = tuple[str, str]

# The keys that hold a list of tables, for which a single table may stand.
BLOCKS = frozenset(
    spelling(each)
    for kind in (Rule, Script, *EFFECTS.values())
    for each in attrs.fields(attrs.resolve_types(kind))
    if each.type in (tuple[Effect, ...], tuple[Clause, ...])
)
# The keys whose text is for people, and those whose text is a name. Neither holds any sum.
PROSE = frozenset({"says", "notice", "description", "label", "missing", "about"})
NAMING = frozenset(
    {"like", "summon", "abilities", "known", "species", "memorised", "traits", "statuses", "team"}
    | {"apply", "remove", "while", "inflicts", "use", "using", "forbid", "tags", "type", "name"}
    | {"dispel", "resist", "vulnerable", "immune", "scores", "to", "zone", "reach", "ties"}
    | {"includes", "words", "from"}
)


def table_at(data: Any, *keys: str) -> Table:
    """The table that the keys lead to, or an empty one."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def entries(data: Table, table: str) -> dict[str, Table]:
    return {name: each for name, each in table_at(data, table).items() if isinstance(each, dict)}


def as_list(value: Any) -> list[Any]:
    """A single item may stand for a list of one."""
    return value if isinstance(value, list) else [] if value is None else [value]


def texts(value: Any) -> Iterator[tuple[str, str]]:
    """Each text within a value, after the key that holds it."""
    waiting = [("", value)]
    while waiting:
        key, value = waiting.pop()
        if isinstance(value, str):
            yield key, value
        elif isinstance(value, dict):
            waiting += reversed(value.items())
        elif isinstance(value, list):
            waiting += [(key, item) for item in reversed(value)]


def bulk(value: Any) -> int:
    """How many values it is worth to copy. Long texts and braces count as several."""
    if isinstance(value, dict):
        return sum(bulk(key) + bulk(item) for key, item in value.items()) - len(value) + 1
    if isinstance(value, list):
        return 1 + sum(map(bulk, value))
    return 1 + len(value) // 50 + 10 * value.count("{") if isinstance(value, str) else 1


def copied(value: Any) -> Any:
    """A deep copy of tables and lists, many times quicker than `copy.deepcopy`."""
    if isinstance(value, dict):
        return {key: copied(item) for key, item in value.items()}
    return [copied(item) for item in value] if isinstance(value, list) else value


def laid_over(under: Any, over: Any) -> Any:
    """Tables merge key by key, and any other value replaces what was there."""
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return copied(over)
    keys = dict.fromkeys([*under, *over])
    return {
        key: laid_over(under.get(key), over[key]) if key in over else copied(under[key])
        for key in keys
    }


def is_block(keys: tuple[str | int, ...] | list[str]) -> bool:
    """Whether the keys lead to a list of effects or of clauses."""
    within_entry = len(keys) > 2 and keys[0] in ("rule", "trait", "status", "ability")
    return within_entry and (keys[-1] in BLOCKS or (len(keys) > 3 and keys[-2] == "choose"))

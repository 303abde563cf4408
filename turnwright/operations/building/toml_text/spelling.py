"""Tables as TOML, in the style of the bundled scenarios."""

from collections.abc import Iterator
from typing import Any

from engine.scenario.lines import KeyPath
from engine.scenario.writing import one_to_a_line, spelt, spelt_key

WIDTH = 100


def holds_tables(value: Any, kind: type[dict[str, Any] | list[Any]]) -> bool:
    """Whether it is a `kind` with tables in it, and nothing else."""
    if not (isinstance(value, kind) and value):
        return False
    items = value.values() if isinstance(value, dict) else value
    return all(isinstance(item, dict) for item in items)


def pairs(path: KeyPath, value: Any) -> Iterator[str]:
    """A table of tables has a line for each."""
    if holds_tables(value, dict):
        for key, item in value.items():
            yield from pairs((*path, key), item)
        return
    line = f"{spelt_key(path)} = {spelt(value)}"
    if holds_tables(value, list) and (len(line) > WIDTH or path[-1] == "tactics"):
        line = f"{spelt_key(path)} = {one_to_a_line(value)}"
    yield f"{line}\n"


def sections(path: KeyPath, value: Any) -> Iterator[str]:
    """A table, or a list of them, under headers. Each comes after an empty line."""
    if isinstance(value, list):
        for table in value:
            yield f"\n[[{spelt_key(path)}]]\n"
            yield from (line for key, item in table.items() for line in pairs((key,), item))
        return
    nested = [
        key
        for key, item in value.items()
        if holds_tables(item, dict) or (len(path) < 2 and isinstance(item, dict))
    ]
    if path and (len(nested) < len(value) or not value):
        yield f"\n[{spelt_key(path)}]\n"
    for key, item in value.items():
        yield from () if key in nested else pairs((key,), item)
    for key in nested:
        yield from sections((*path, key), value[key])

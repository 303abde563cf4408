"""The CREATE statements of analytics/views, each run only when a query needs it."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from graphlib import TopologicalSorter
from importlib.resources import files

import duckdb

_DEFINED_NAME = re.compile(
    r"^\s*CREATE\s+(?:OR\s+REPLACE\s+)?(?:VIEW|MACRO|FUNCTION|TABLE|TYPE)\s+\"?(\w+)",
    re.IGNORECASE | re.MULTILINE,
)
# Starting DuckDB only to part the files would take longer than most queries do.
_STATEMENT_END = re.compile(r";$", re.MULTILINE)


@cache
def view_files() -> dict[str, str]:
    """Each CREATE statement in views/*.sql by the name that it defines, those of base.sql first."""
    found = [
        file for file in (files("analytics") / "views").iterdir() if file.name.endswith(".sql")
    ]
    definitions: dict[str, str] = {}
    for file in sorted(found, key=lambda file: (file.name != "base.sql", file.name)):
        for statement in filter(str.strip, _STATEMENT_END.split(file.read_text(encoding="utf-8"))):
            names = _DEFINED_NAME.findall(statement)
            if len(names) != 1 or names[0].lower() in definitions:
                raise ValueError(f"{file.name}: each statement must CREATE a new name")
            definitions[names[0].lower()] = statement
    return definitions


def words(sql: str) -> set[str]:
    return set(re.findall(r"\w+", sql.lower()))


def mentioned(sql: str) -> set[str]:
    """The words of our own SQL that may be names: those outside its comments and strings."""
    return words(re.sub(r"--.*|'[^']*'", "", sql))


def needed(definitions: Mapping[str, str], names: Iterable[str]) -> list[str]:
    """The named views and those they mention, in an order in which they can be created."""
    needs: dict[str, frozenset[str]] = {}
    found = set(names)
    while found := (found & definitions.keys()) - needs.keys():
        for name in found:
            # A source is long, and its words are the store's data rather than names.
            is_source = name.startswith("stored_")
            needs[name] = frozenset() if is_source else _mentioned_by(definitions[name]) - {name}
        found = {word for name in found for word in needs[name]}
    graph = {name: needs.keys() & each for name, each in needs.items()}
    return list(TopologicalSorter(graph).static_order())


@lru_cache
def _mentioned_by(definition: str) -> frozenset[str]:
    return frozenset(mentioned(definition))


def define(
    connection: duckdb.DuckDBPyConnection,
    definitions: Mapping[str, str],
    names: Iterable[str],
    defined: set[str],
) -> None:
    """Create the named views and those they mention, so that unused views cost nothing."""
    for name in needed(definitions, names):
        if name not in defined:
            connection.execute(definitions[name])
            defined.add(name)

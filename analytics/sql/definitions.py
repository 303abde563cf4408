"""The CREATE statements of analytics/views, each run only when a query needs it."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from graphlib import TopologicalSorter
from importlib.resources import files

import duckdb

_DEFINED_NAME = re.compile(
    r"^\s*CREATE\s+(?:OR\s+REPLACE\s+)?(?:VIEW|MACRO|FUNCTION|TABLE|TYPE)\s+\"?(\w+)",
    re.IGNORECASE | re.MULTILINE,
)


@cache
def view_files() -> dict[str, str]:
    """Each CREATE statement in views/*.sql by the name that it defines, those of base.sql first."""
    found = [
        file for file in (files("analytics") / "views").iterdir() if file.name.endswith(".sql")
    ]
    definitions: dict[str, str] = {}
    with duckdb.connect() as parser:
        for file in sorted(found, key=lambda file: (file.name != "base.sql", file.name)):
            for statement in parser.extract_statements(file.read_text(encoding="utf-8")):
                match = _DEFINED_NAME.search(statement.query)
                if not match or match[1].lower() in definitions:
                    raise ValueError(f"{file.name}: each statement must CREATE a new name")
                definitions[match[1].lower()] = statement.query
    return definitions


def words(sql: str) -> set[str]:
    return set(re.findall(r"\w+", sql.lower()))


def mentioned(sql: str) -> set[str]:
    """The words of our own SQL that may be names: those outside its comments and strings."""
    return words(re.sub(r"--.*|'[^']*'", "", sql))


def define(
    connection: duckdb.DuckDBPyConnection,
    definitions: Mapping[str, str],
    names: Iterable[str],
    defined: set[str],
) -> None:
    """Create the named views and those they mention, so that unused views cost nothing."""
    needs: dict[str, set[str]] = {}
    found = set(names)
    while found := (found & definitions.keys()) - defined - needs.keys():
        for name in found:
            # A source is long, and its words are the store's data rather than names.
            is_source = name.startswith("stored_")
            needs[name] = set() if is_source else mentioned(definitions[name]) - {name}
        found = {word for name in found for word in needs[name]}

    for name in TopologicalSorter(needs).static_order():
        if name in needs:
            connection.execute(definitions[name])
            defined.add(name)

"""What the library has by name: spells, shared traits, and what has no bearing on a fight."""

from functools import cache
from pathlib import Path

from engine.games.fifth.statblocks.draft import Table
from engine.scenario.entries import laid_over
from engine.scenario.library import library_of

_LIBRARY = Path(__file__).parent.parent / "library"


@cache
def no_bearing(folder: str) -> frozenset[str]:
    files = (_LIBRARY / folder).glob("no_bearing*.txt")
    lines = (line for each in files for line in each.read_text(encoding="utf-8").splitlines())
    return frozenset(line.strip() for line in lines if line.strip() and line[0] != "#")


def known(table: str, name: str) -> Table | None:
    """With all that it inherits, and under "line" the names that it inherits from."""
    library = library_of("5e")
    if name not in library.names(table):
        return None
    entry = library.entry(table, name)
    parent = known(table, entry.get("like", "")) or {"line": []}
    whole: Table = laid_over(parent, entry)
    return whole | {"line": [name, *parent["line"]], "pattern": entry.get("pattern", False)}

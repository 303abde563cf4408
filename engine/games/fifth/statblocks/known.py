"""The names of the spells and traits that have no bearing on a fight."""

from functools import cache

from engine.games.fifth.listing import LIBRARY


@cache
def no_bearing(folder: str) -> frozenset[str]:
    files = (LIBRARY / folder).glob("no_bearing*.txt")
    lines = (line for each in files for line in each.read_text(encoding="utf-8").splitlines())
    return frozenset(line.strip() for line in lines if line.strip() and line[0] != "#")

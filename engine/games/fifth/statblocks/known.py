"""The names of the spells and traits that have no bearing on a fight."""

from functools import cache
from pathlib import Path

_LIBRARY = Path(__file__).parent.parent / "library"


@cache
def no_bearing(folder: str) -> frozenset[str]:
    files = (_LIBRARY / folder).glob("no_bearing*.txt")
    lines = (line for each in files for line in each.read_text(encoding="utf-8").splitlines())
    return frozenset(line.strip() for line in lines if line.strip() and line[0] != "#")

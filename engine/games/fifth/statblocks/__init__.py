"""Reads stat blocks, in the 2014 or the 2024 phrasing, as creatures in the rule language."""

from engine.scenario.contents import LibraryEntries
from engine.scenario.entries import Table


def read(text: str, source: str, library: LibraryEntries) -> tuple[str, list[Table]]:
    """The text of a rule file, and a row for each of its creatures."""
    # Imported here, so that no other command waits for its many patterns to be compiled.
    from engine.games.fifth.statblocks.reader import read_stat_blocks

    return read_stat_blocks(text, source, library)

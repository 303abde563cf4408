"""The entries of a library and of rule files, looked up without loading a scenario."""

from typing import Protocol

from engine import limits
from engine.names import without_number
from engine.scenario.entries import Table, as_list, entries, laid_over, table_at
from engine.scenario.gaps import gaps_of, lineage


class LibraryEntries(Protocol):
    """A library, as far as this needs one. Games use this module, and the real one imports them."""

    def names(self, table: str) -> list[str]: ...

    def find(self, table: str, name: str) -> Table: ...


class Contents:
    """`own` has the tables of rule files, which lie over the library's."""

    def __init__(self, library: LibraryEntries, own: Table | None = None) -> None:
        self._library = library
        self._own = own or {}

    def names(self, table: str) -> list[str]:
        return list(dict.fromkeys([*self._library.names(table), *entries(self._own, table)]))

    def entry(self, table: str, name: str) -> Table:
        """Empty if there is none. A creature comes with all that it inherits."""
        if table == "creature":
            return self._creature(name, limits.LIKE_DEPTH)
        return self._written(table, name) or self._written(table, without_number(name))

    def missing(self, table: str, name: str) -> list[str]:
        return [str(gap) for gap in gaps_of(table, self.entry(table, name), self.entry)]

    def line(self, table: str, name: str) -> list[Table]:
        """An ability, a trait or a status, and then each that it is like."""
        return lineage(table, self.entry(table, name), self.entry)

    def _written(self, table: str, name: str) -> Table:
        entry, own = self._library.find(table, name), table_at(self._own, table, name)
        if own.get("replaces") is True:
            return own
        return laid_over(entry, own) if own else entry

    def _creature(self, name: str, depth: int) -> Table:
        sheet = self._written("creature", name)
        if depth and isinstance(like := sheet.get("like"), str):
            sheet = laid_over(self._creature(like, depth - 1), sheet)
        added = {k: as_list(sheet.get(k)) + as_list(v) for k, v in table_at(sheet, "adds").items()}
        return {key: value for key, value in (sheet | added).items() if key != "adds"}

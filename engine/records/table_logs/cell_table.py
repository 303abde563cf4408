"""What CSV files and workbooks have in common: numbered records of cells."""

from attrs import frozen


@frozen
class Mangled:
    """A cell in which a spreadsheet has replaced what was typed, by `what`."""

    what: str


Cell = str | Mangled


@frozen
class CellRow:
    line: int
    cells: list[Cell]

    def cell(self, index: int) -> Cell:
        return self.cells[index] if index < len(self.cells) else ""


@frozen
class CellTable:
    header: CellRow
    records: list[CellRow]
    # None in a workbook, where a cell cannot spill into the next.
    delimiter: str | None = None

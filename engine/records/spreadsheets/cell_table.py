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


class UnreadableError(Exception):
    """Why a file, a row or a cell cannot be read. The reader adds the file's name."""

    def __init__(self, cause: str, line: int | None = None, column: str | None = None) -> None:
        place = (f", line {line}" if line else "") + (f", column '{column}'" if column else "")
        super().__init__(f"{place}: {cause}")
        self.cause = cause

"""The columns beyond the usual ones: those that hold a reading, and those that are ignored."""

from collections.abc import Collection, Iterator, Sequence

from engine.records.table_logs.cell_table import CellRow, CellTable
from engine.records.table_logs.header import heading
from engine.records.table_logs.rolls import READINGS


def reading_columns(table: CellTable, own: Collection[str]) -> dict[int, str]:
    """By position, the reading that each gives. One with never a number in it is the GM's own."""
    names = READINGS | {name: name for name in own}
    return {
        index: names[heading(cell)]
        for index, cell in enumerate(table.header.cells)
        if heading(cell) in names and not _has_only_words(table.records, index, heading(cell))
    }


def _has_only_words(records: Sequence[CellRow], index: int, name: str) -> bool:
    cells = {heading(record.cell(index)) or record.cell(index) for record in records}
    cells -= {"", "-", "no", "none", name}
    return bool(cells) and all(isinstance(c, str) and not any(map(str.isdigit, c)) for c in cells)


def ignored_columns(
    header: CellRow, rows: Sequence[CellRow], read: Collection[int]
) -> Iterator[str]:
    """Those in which something is written, each by its heading or else by its number."""
    for index, cell in enumerate(header.cells):
        if index not in read and any(row.cell(index) for row in rows):
            yield cell[:60] if cell and isinstance(cell, str) else str(index + 1)

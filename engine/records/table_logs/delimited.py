"""Finds a table log's cells in a CSV file."""

import io
from collections.abc import Iterator
from itertools import islice

from engine.records.spreadsheets.csv_files import csv_rows, splits_of
from engine.records.spreadsheets.faults import UnreadableError
from engine.records.spreadsheets.limits import MAX_COLUMNS, MAX_HEADER_LINE
from engine.records.table_logs import limits
from engine.records.table_logs.cell_table import Cell, CellRow, CellTable
from engine.records.table_logs.header import NO_HEADER, is_header
from engine.typed_text import tidy


def read_delimited(text: str) -> CellTable:
    if "\0" in text:
        raise UnreadableError("this is not text, or it is damaged. Save it as xlsx or CSV UTF-8.")
    if max(text.count("\n"), text.count("\r")) > limits.MAX_LINES:
        raise UnreadableError(limits.TOO_MANY_LINES)
    lines = io.StringIO(text, newline=None).readlines()
    start, delimiter = _find_header(lines)
    # The header, and one record more than the reader accepts.
    header, *records = islice(_records(lines, start, delimiter), limits.MAX_ROWS + 2)
    return CellTable(header, records, delimiter)


def _find_header(lines: list[str]) -> tuple[int, str]:
    """The header's index and its delimiter. What stands above it, `sep=;` included, is a title."""
    for index, line in enumerate(lines[:MAX_HEADER_LINE]):
        for delimiter, cells in splits_of(line):
            if is_header([tidy(cell) for cell in cells]):
                return index, delimiter
    raise UnreadableError(NO_HEADER)


def _records(lines: list[str], start: int, delimiter: str) -> Iterator[CellRow]:
    for line, texts, _ in csv_rows(lines[start:], delimiter, start + 1):
        if any(texts[MAX_COLUMNS:]):
            raise UnreadableError(limits.TOO_MANY_COLUMNS, line)
        cells: list[Cell] = [text and tidy(text) for text in texts[:MAX_COLUMNS]]
        if any(cells):
            yield CellRow(line, cells)

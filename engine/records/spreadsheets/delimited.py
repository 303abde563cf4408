"""Reads CSV files, whatever their delimiter and line ends."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from engine.records.spreadsheets import limits
from engine.records.spreadsheets.cell_table import Cell, CellRow, CellTable, UnreadableError
from engine.records.spreadsheets.header import NO_HEADER, is_header
from engine.records.spreadsheets.names import tidy

DELIMITERS = ",;\t|"
OPEN_QUOTE = 'a cell starts with a quote (") that is not closed at its end. Close or remove it.'
_read_csv = partial(csv.reader, skipinitialspace=True)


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
    for index, line in enumerate(lines[: limits.MAX_HEADER_LINE]):
        for delimiter in DELIMITERS:
            cells = next(_read_csv([line[: limits.MAX_CELL_LENGTH]], delimiter=delimiter))
            if is_header([tidy(cell) for cell in cells]):
                return index, delimiter
    raise UnreadableError(NO_HEADER)


def _records(lines: list[str], start: int, delimiter: str) -> Iterator[CellRow]:
    # The added line makes a quote left open on the last line run on, like any other.
    lines = [*lines, "\n"]
    reader = _read_csv(lines[start:], delimiter=delimiter)
    done = start
    try:
        for texts in reader:
            first, done = done, start + reader.line_num
            if done > first + 1:
                _check_quotes("".join(lines[first:done]), delimiter, first + 1)
            if any(texts[limits.MAX_COLUMNS :]):
                raise UnreadableError(limits.TOO_MANY_COLUMNS, first + 1)
            cells: list[Cell] = [text and tidy(text) for text in texts[: limits.MAX_COLUMNS]]
            if any(cells):
                yield CellRow(first + 1, cells)
    except csv.Error:
        too_long = f"a cell is longer than {limits.MAX_CELL_LENGTH:,} characters"
        raise UnreadableError(f"{too_long}, or {OPEN_QUOTE}", done + 1) from None


def _check_quotes(source: str, delimiter: str, line: int) -> None:
    """Refuse a record of several lines in which a stray quote has swallowed the rows below."""
    ends = re.escape(delimiter)
    cell = rf'(?> *+"(?:[^"]|"")*+" *+|(?! *")[^{ends}\n]*+)'
    if not re.fullmatch(rf"{cell}(?:{ends}{cell})*+\n*", source):
        raise UnreadableError(OPEN_QUOTE, line)

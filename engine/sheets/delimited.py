"""Reads CSV files, whatever their encoding, delimiter and line ends."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from engine.sheets.grid import Cell, Grid, Record, UnreadableError
from engine.sheets.header import NO_HEADER, is_header
from engine.sheets.limits import (
    MAX_CELL_LENGTH,
    MAX_COLUMNS,
    MAX_HEADER_LINE,
    MAX_LINES,
    MAX_ROWS,
    TOO_MANY_COLUMNS,
    TOO_MANY_LINES,
)
from engine.sheets.names import tidy

DELIMITERS = ",;\t|"
# UTF-32 comes first, since its little-endian mark starts like that of UTF-16.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
NOT_TEXT = "this is not text or an xlsx workbook, or it is damaged. Save it as xlsx or CSV UTF-8."
OPEN_QUOTE = 'a cell starts with a quote (") that is not closed at its end. Close or remove it.'


def read_delimited(data: bytes) -> Grid:
    text = _decode(data).removeprefix("\ufeff")
    if "\0" in text:
        raise UnreadableError(NOT_TEXT)
    _check_line_count(max(text.count("\n"), text.count("\r")))
    lines = io.StringIO(text, newline=None).readlines()
    start, delimiter = _find_header(lines)
    # The header, and one record more than the reader accepts.
    header, *records = islice(_records(lines, start, delimiter), MAX_ROWS + 2)
    return Grid(header, records, delimiter)


def _check_line_count(count: int) -> None:
    if count > MAX_LINES:
        raise UnreadableError(TOO_MANY_LINES)


def _decode(data: bytes) -> str:
    try:
        if encoding := _wide_encoding(data):
            return data.decode(encoding)
        _check_line_count(max(data.count(b"\n"), data.count(b"\r")))
        # Line by line, since a file edited in two programs can hold both encodings.
        lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
        return "".join(map(_decode_line, lines))
    except UnicodeDecodeError:
        raise UnreadableError(NOT_TEXT) from None


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero byte that it gives to each plain letter.
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("windows-1252")


def _find_header(lines: list[str]) -> tuple[int, str]:
    """The header's index and its delimiter. What stands above it, `sep=;` included, is a title."""
    for index, line in enumerate(lines[:MAX_HEADER_LINE]):
        for delimiter in DELIMITERS:
            cells = next(csv.reader([line[:MAX_CELL_LENGTH]], _dialect(delimiter)))
            if is_header([tidy(cell) for cell in cells]):
                return index, delimiter
    raise UnreadableError(NO_HEADER)


def _dialect(separator: str) -> type[csv.Dialect]:
    class Spaced(csv.excel):
        delimiter = separator
        skipinitialspace = True

    return Spaced


def _records(lines: list[str], start: int, delimiter: str) -> Iterator[Record]:
    # The added line makes a quote left open on the last line run on, like any other.
    lines = [*lines, "\n"]
    reader = csv.reader(lines[start:], _dialect(delimiter))
    done = start
    try:
        for texts in reader:
            first, done = done, start + reader.line_num
            if done > first + 1:
                _check_quotes("".join(lines[first:done]), delimiter, first + 1)
            if any(texts[MAX_COLUMNS:]):
                raise UnreadableError(TOO_MANY_COLUMNS, first + 1)
            cells: list[Cell] = [text and tidy(text) for text in texts[:MAX_COLUMNS]]
            if any(cells):
                yield Record(first + 1, cells)
    except csv.Error:
        raise UnreadableError(
            f"a cell is longer than {MAX_CELL_LENGTH:,} characters, or {OPEN_QUOTE}", done + 1
        ) from None


def _check_quotes(source: str, delimiter: str, line: int) -> None:
    """Refuse a record of several lines in which a stray quote has swallowed the rows below."""
    ends = re.escape(delimiter)
    cell = rf'(?> *+"(?:[^"]|"")*+" *+|(?! *")[^{ends}\n]*+)'
    if not re.fullmatch(rf"{cell}(?:{ends}{cell})*+\n*", source):
        raise UnreadableError(OPEN_QUOTE, line)

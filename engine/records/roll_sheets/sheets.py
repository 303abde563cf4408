"""Gives the rows of a CSV file or a workbook one at a time, as tidy text."""

import datetime
from collections.abc import Generator, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from engine.records import limits
from engine.records.files.text import LINE_START, TextFile, opening_of
from engine.records.roll_sheets.headings import is_header, is_table_log, meaning_of, roles_in
from engine.records.spreadsheets.csv_files import csv_rows, splits_of
from engine.records.spreadsheets.faults import UnreadableError
from engine.records.spreadsheets.limits import MAX_CELL_LENGTH, MAX_COLUMNS, MAX_HEADER_LINE
from engine.records.spreadsheets.xlsx_files import (
    OLD_OFFICE,
    OLD_OFFICE_MARK,
    ZIP_MARK,
    check_archive,
    open_workbook,
    refusing_damage,
)
from engine.typed_text import quoted, tidy

NO_HEADER = (
    f"there is no header in the first {MAX_HEADER_LINE} lines. A roll sheet needs a row that names "
    "its columns, at least who rolled and what: player,roll or character,natural,total"
)
TABLE_LOG = (
    "this is a table log, with a row for each action, and not a roll sheet. "
    "It is for `turnwright audit`."
)
CUT = "the file is cut off in the middle of this row. Save it again, or finish the row."
TOO_MANY_LINES = f"a roll sheet has at most {limits.SHEET_LINES:,} lines, empty ones included."


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    header: Row
    rows: Iterator[Row]
    # Only if the workbook has several that are read.
    title: str | None = None


def sheets_in(file: TextFile) -> Generator[Sheet, None, None]:
    """A workbook stays open until this is closed."""
    opening = opening_of(file.path)
    if opening.startswith(OLD_OFFICE_MARK):
        raise UnreadableError(OLD_OFFICE)
    if opening.startswith(ZIP_MARK):
        yield from _workbook_sheets(file.path, file.notes)
    else:
        yield _delimited_sheet(file)


def tidy_splits_of(line: str) -> Iterator[tuple[str, list[str]]]:
    return ((delimiter, _tidied(cells)) for delimiter, cells in splits_of(line))


def _delimited_sheet(file: TextFile) -> Sheet:
    lines = (piece.text for piece in file.pieces(LINE_START, file.blocks()) if piece.text)
    for number, line in enumerate(islice(lines, MAX_HEADER_LINE), 1):
        for delimiter, cells in tidy_splits_of(line):
            if _is_header(cells, number):
                return Sheet(Row(number, cells), _delimited_rows(lines, delimiter, number, cells))
    raise UnreadableError(NO_HEADER)


def _is_header(cells: Sequence[str], line: int) -> bool:
    if is_table_log(cells):
        raise UnreadableError(TABLE_LOG, line)
    return is_header(cells)


def _delimited_rows(
    lines: Iterator[str], delimiter: str, line: int, header: list[str]
) -> Iterator[Row]:
    # Only where all other rows are as wide as the header does a short last one show a cut.
    full_rows, short_rows = 0, 0
    for row in csv_rows(lines, delimiter, line + 1):
        if row.line > limits.SHEET_LINES + 1:
            raise UnreadableError(TOO_MANY_LINES)
        if any(tidied := _tidied(row.cells)):
            is_short = len(row.cells) < len(header)
            if is_short and full_rows and not short_rows and not row.has_line_end:
                raise UnreadableError(CUT, row.line)
            full_rows, short_rows = full_rows + (not is_short), short_rows + is_short
            yield Row(row.line, tidied)


def _workbook_sheets(path: Path, notes: list[str]) -> Iterator[Sheet]:
    """The fullest roll sheet, and those with the same columns, such as one for each session."""
    if path.stat().st_size > limits.WORKBOOK_BYTES:
        raise UnreadableError(
            f"a workbook has at most {limits.WORKBOOK_BYTES // 10**6} MB. Save it as CSV."
        )
    data = path.read_bytes()
    with refusing_damage():
        check_archive(data, limits.WORKBOOK_BYTES, limits.WORKBOOK_ELEMENTS)
        with open_workbook(data, values=True) as workbook:
            headers = _headers(workbook, notes)
            for title, header in headers.items():
                rows = _workbook_rows(workbook[title], header.line + 1)
                yield Sheet(header, rows, title if len(headers) > 1 else None)


def _headers(workbook: Any, notes: list[str]) -> dict[str, Row]:
    found: dict[str, Row] = {}
    has_table_log = False
    visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    for sheet in visible:
        for row in _workbook_rows(sheet, 1, MAX_HEADER_LINE):
            if is_table_log(row.cells):
                has_table_log = True
                break
            if is_header(row.cells):
                found[sheet.title] = row
                break
    if not found:
        raise UnreadableError(TABLE_LOG if has_table_log else NO_HEADER)
    fullest = max(found.values(), key=lambda header: len(roles_in(header.cells)))
    alike = {title: row for title, row in found.items() if _core(row) == _core(fullest)}
    if others := [quoted(sheet.title) for sheet in visible if sheet.title not in alike]:
        notes.append(f"Sheets with other columns were not read: {', '.join(others[:20])}.")
    return alike


def _core(header: Row) -> set[object]:
    """The columns that say who rolled what. A sheet of totals for each player has others."""
    meanings = (meaning_of(cell) for cell in header.cells)
    return {each for each in meanings if each and each[0] in ("who", "natural", "total", "unclear")}


def _workbook_rows(sheet: Any, first: int, last: int | None = None) -> Iterator[Row]:
    # Some programs record a wrong size for the sheet.
    sheet.reset_dimensions()
    rows = sheet.iter_rows(min_row=first, max_row=last, max_col=MAX_COLUMNS, values_only=True)
    with refusing_damage():
        for line, values in enumerate(rows, first):
            if line > limits.SHEET_LINES:
                raise UnreadableError(TOO_MANY_LINES)
            if any(cells := ["" if value is None else _text(value) for value in values]):
                yield Row(line, cells)


def _text(value: object) -> str:
    match value:
        case float(number) if number.is_integer():
            return str(int(number))
        case datetime.datetime() as moment if moment.time() == datetime.time():
            return moment.date().isoformat()
        case _:
            # Excel writes a carriage return within a cell as this escape.
            return _tidied([str(value).replace("_x000D_", " ")])[0]


def _tidied(cells: list[str]) -> list[str]:
    return [
        cell if cell.isascii() and cell.isalnum() else cell and tidy(cell).replace("\n", " ")
        for cell in (each[:MAX_CELL_LENGTH] for each in cells[:MAX_COLUMNS])
    ]

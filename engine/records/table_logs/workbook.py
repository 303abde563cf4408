"""Finds a table log's cells in an xlsx workbook."""

import datetime
from collections.abc import Iterator
from typing import Any

from engine.records.spreadsheets.faults import UnreadableError
from engine.records.spreadsheets.limits import MAX_COLUMNS, MAX_HEADER_LINE
from engine.records.spreadsheets.xlsx_files import check_archive, open_workbook, refusing_damage
from engine.records.table_logs import limits
from engine.records.table_logs.cell_table import Cell, CellRow, CellTable, Mangled
from engine.records.table_logs.header import NO_HEADER, is_header
from engine.typed_text import quoted, tidy

# Spreadsheets keep 15 digits of a number.
ROUNDED_FROM = 10**15


def read_workbook(data: bytes) -> CellTable:
    with refusing_damage():
        check_archive(data, limits.MAX_UNPACKED_BYTES, limits.MAX_XML_ELEMENTS)
        with (
            open_workbook(data, values=True) as values,
            open_workbook(data, values=False) as formulas,
        ):
            title, header = _choose_sheet(values)
            return CellTable(header, _body(values[title], formulas[title], header.line))


def _choose_sheet(workbook: Any) -> tuple[str, CellRow]:
    """The title and header of the sheet with a log; among several, the one that was left open."""
    headers = {
        sheet.title: header
        for sheet in workbook.worksheets
        if sheet.sheet_state == "visible" and (header := _find_header(sheet))
    }
    if not headers:
        raise UnreadableError(NO_HEADER)
    if len(headers) == 1:
        return headers.popitem()
    if workbook.active is not None and workbook.active.title in headers:
        return workbook.active.title, headers[workbook.active.title]
    raise UnreadableError(
        f"several sheets hold a table log ({', '.join(map(quoted, list(headers)[:5]))}). "
        "Save the workbook with the right one open."
    )


def _find_header(sheet: Any) -> CellRow | None:
    for line, row in enumerate(_rows(sheet, 1, MAX_HEADER_LINE), start=1):
        cells = [_read_cell(cell) for cell in row]
        if is_header(cells):
            return CellRow(line, cells)
    return None


def _rows(sheet: Any, first: int, last: int) -> Iterator[Any]:
    # Explicit bounds, since some programs record a wrong size for the sheet.
    yield from sheet.iter_rows(min_row=first, max_row=last, max_col=MAX_COLUMNS + 1)


def _body(values: Any, formulas: Any, header_line: int) -> list[CellRow]:
    records: list[CellRow] = []
    first, last = header_line + 1, limits.MAX_LINES + 1
    saved = enumerate(_rows(values, first, last), start=first)
    for line, sources in enumerate(_rows(formulas, first, last), start=first):
        if line == last:
            raise UnreadableError(limits.TOO_MANY_LINES)
        row = sources
        # Saved values take a second pass over the sheet, so it goes only as far as the formulas.
        if any(source.data_type == "f" for source in sources):
            row = next(candidate for number, candidate in saved if number == line)
        cells = [
            "" if source.value is None else _read_cell(cell, has_formula=source.data_type == "f")
            for cell, source in zip(row, sources, strict=True)
        ]
        if cells[MAX_COLUMNS]:
            raise UnreadableError(limits.TOO_MANY_COLUMNS, line)
        if any(cells):
            records.append(CellRow(line, cells))
        if len(records) > limits.MAX_ROWS:
            break  # That is enough for the reader to refuse it.
    return records


def _read_cell(cell: Any, *, has_formula: bool = False) -> Cell:
    match cell.value:
        case None if has_formula and cell.data_type != "str":
            return Mangled("a formula with no saved value")
        case None:
            return ""
        case bool(flag):
            return str(flag).lower()
        case datetime.date() as day:
            return Mangled(f"a date ({day:%Y-%m-%d})")
        case datetime.time() | datetime.timedelta():
            return Mangled(f"a time ({cell.value})")
        case int() | float() if "?/" in cell.number_format:
            return Mangled("a fraction")
        case int(number) | float(number) if abs(number) >= ROUNDED_FROM:
            return Mangled(f"a rounded number ({number:.2E})")
        case float(number) if number.is_integer():
            return str(int(number))
        case value:
            # Excel writes a carriage return within a cell as this escape.
            return tidy(str(value).replace("_x000D_", ""))

"""Reads xlsx workbooks."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import openpyxl

from engine.records.spreadsheets import limits
from engine.records.spreadsheets.cell_table import (
    Cell,
    CellRow,
    CellTable,
    Mangled,
    UnreadableError,
)
from engine.records.spreadsheets.header import NO_HEADER, is_header
from engine.records.spreadsheets.names import quoted, tidy

DAMAGED = "this workbook is damaged. Open it in a spreadsheet, and save it again as xlsx or CSV."
# A part of the archive that gives away each format that is not xlsx.
OTHER_FORMATS = {
    "content.xml": "an OpenDocument file (.ods)",
    "Index/Document.iwa": "a Numbers file",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
}
# Spreadsheets keep 15 digits of a number.
ROUNDED_FROM = 10**15


def read_workbook(data: bytes) -> CellTable:
    try:
        _check_archive(data)
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it drops. Only values matter here.
            warnings.simplefilter("ignore")
            with (
                closing(_open(data, values=True)) as values,
                closing(_open(data, values=False)) as formulas,
            ):
                title, header = _choose_sheet(values)
                return CellTable(header, _body(values[title], formulas[title], header.line))
    except UnreadableError:
        raise
    except Exception as error:
        # On a damaged file, zipfile, the XML parser and openpyxl raise errors of any kind.
        raise UnreadableError(DAMAGED) from error


def _open(data: bytes, *, values: bool) -> Any:
    return openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=values, keep_links=False
    )


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names, parts = archive.namelist(), archive.infolist()
        for name, kind in OTHER_FORMATS.items():
            if name in names:
                raise UnreadableError(f"this is {kind}. Save or export it as xlsx or CSV.")
        if "[Content_Types].xml" not in names:
            raise UnreadableError("this is a zip archive, not a workbook. Unpack it first.")
        if sum(part.file_size for part in parts) > limits.MAX_UNPACKED_BYTES:
            raise UnreadableError(
                f"this workbook unpacks to more than {limits.MAX_UNPACKED_BYTES // 10**6} MB. "
                "Save the log's sheet alone, as CSV."
            )
        elements = 0
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise UnreadableError(DAMAGED)
            # Reading in bounded steps exposes a part that understates its size.
            with archive.open(part) as stream:
                content = stream.read(part.file_size + 1)
            # No spreadsheet writes XML entities, which can expand far past that size.
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise UnreadableError(DAMAGED)
            elements += content.count(b"<") - content.count(b"</")
        if elements > limits.MAX_XML_ELEMENTS:
            raise UnreadableError(
                "this workbook holds too many cells. Save the log's sheet alone, as CSV."
            )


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
    for line, row in enumerate(_rows(sheet, 1, limits.MAX_HEADER_LINE), start=1):
        cells = [_read_cell(cell) for cell in row]
        if is_header(cells):
            return CellRow(line, cells)
    return None


def _rows(sheet: Any, first: int, last: int) -> Iterator[Any]:
    # Explicit bounds, since some programs record a wrong size for the sheet.
    yield from sheet.iter_rows(min_row=first, max_row=last, max_col=limits.MAX_COLUMNS + 1)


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
        if cells[limits.MAX_COLUMNS]:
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

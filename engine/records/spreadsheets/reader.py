"""From the bytes of a file to its rows, or to one error that lists what is wrong."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from engine.records.spreadsheets import cells
from engine.records.spreadsheets.cell_table import Cell, CellRow, CellTable, UnreadableError
from engine.records.spreadsheets.delimited import read_delimited
from engine.records.spreadsheets.header import find_columns, heading
from engine.records.spreadsheets.limits import MAX_BYTES, MAX_FAULTS_SHOWN, MAX_ROWS
from engine.records.spreadsheets.row import Row
from engine.records.spreadsheets.spilled_dice import SpilledDice
from events.errors import TurnwrightError
from events.text import decode

ZIP_MARK = b"PK\x03\x04"
OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
# A row with nothing else is a remark, or a line of a template that was never filled in.
REMARKS = ("round", "note")

Readers = dict[str, Callable[[Cell], Any]]


class TableLog(NamedTuple):
    rows: list[Row]
    # What the user should know about how the file was read.
    notes: tuple[str, ...]


def read_table_log(data: bytes, name: str, sides: int = 6) -> TableLog:
    """A table log whose dice have `sides` sides.

    The content decides the format. `name` serves only to say, in messages, which file is meant.
    """
    notes: tuple[str, ...] = ()
    try:
        _check_file(data)
        if data.startswith(ZIP_MARK):
            # Imported here, since openpyxl is slow to load.
            from engine.records.spreadsheets.workbook import read_workbook

            table = read_workbook(data)
        else:
            text, notes = decode(data, name)
            table = read_delimited(text)
        rows, faults = _read_rows(table, sides)
    except UnreadableError as fault:
        rows, faults = [], [fault]
    if not faults:
        return TableLog(rows, notes)
    lines = [f"{name}{fault}" for fault in faults[:MAX_FAULTS_SHOWN]]
    if len(faults) > MAX_FAULTS_SHOWN:
        lines.append(f"{name}: there are more faults after these {MAX_FAULTS_SHOWN}.")
    raise TurnwrightError("\n".join([*lines, *notes]))


def _check_file(data: bytes) -> None:
    if not data.strip():
        raise UnreadableError("the file is empty.")
    if len(data) > MAX_BYTES:
        raise UnreadableError(f"a table log has at most {MAX_BYTES // 10**6} MB.")
    if data.startswith(OLD_OFFICE_MARK):
        raise UnreadableError(
            "this is an old Excel file (.xls), or one with a password. "
            "Save it as xlsx with no password, or as CSV."
        )


def _read_rows(table: CellTable, sides: int) -> tuple[list[Row], list[UnreadableError]]:
    if len(table.records) > MAX_ROWS:
        raise UnreadableError(f"a table log has at most {MAX_ROWS:,} rows.")
    columns = find_columns(table.header)
    spilled, readers = SpilledDice(table, columns), _readers(sides)
    rows: list[Row] = []
    faults: list[UnreadableError] = []
    for record in table.records:
        try:
            record = spilled.gather(record)
            if _is_play(record, columns):
                rows.append(_read_row(record, columns, readers))
        except UnreadableError as fault:
            faults.append(fault)
            if len(faults) > MAX_FAULTS_SHOWN:
                break
    return rows, faults


def _readers(sides: int) -> Readers:
    return {
        "who": cells.read_required,
        "action": lambda cell: cells.read_required(cell).lower(),
        "target": cells.read_names,
        "using": cells.read_names,
        "to": cells.read_point,
        "dice": partial(cells.read_dice, sides=sides),
        "round": cells.read_round,
        "modifier": lambda cell: cells.read_number(cell) or 0,
        "note": cells.read_note,
        "result": cells.read_results,
    }


def _is_play(record: CellRow, columns: dict[str, int]) -> bool:
    """False for a remark, and for the header repeated at the top of a new page."""
    if all(heading(record.cell(index)) == name for name, index in columns.items()):
        return False
    first = record.cell(0)
    if isinstance(first, str) and first.startswith("# ") and not any(record.cells[1:]):
        return False
    return any(record.cell(index) for name, index in columns.items() if name not in REMARKS)


def _read_row(record: CellRow, columns: dict[str, int], readers: Readers) -> Row:
    values = {}
    for name, index in columns.items():
        try:
            values[name] = readers[name](record.cell(index))
        except UnreadableError as fault:
            raise UnreadableError(fault.cause, record.line, name) from None
    return Row(record.line, targets=values.pop("target", ()), **values)

"""From the bytes of a file to its rows, or to one error that lists what is wrong."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from attrs import evolve

from engine.records.spreadsheets.faults import UnreadableError
from engine.records.spreadsheets.xlsx_files import OLD_OFFICE, OLD_OFFICE_MARK, ZIP_MARK
from engine.records.table_logs import cells
from engine.records.table_logs.cell_table import Cell, CellRow, CellTable
from engine.records.table_logs.delimited import read_delimited
from engine.records.table_logs.extra_columns import ignored_columns, reading_columns
from engine.records.table_logs.header import find_columns, heading
from engine.records.table_logs.limits import MAX_BYTES, MAX_FAULTS_SHOWN, MAX_ROWS
from engine.records.table_logs.rolls import with_readings
from engine.records.table_logs.row import Row
from engine.records.table_logs.spilled_dice import SpilledDice
from engine.records.table_logs.workbook import read_workbook
from events.errors import TurnwrightError
from events.text import decode

# A row with nothing else is a remark, or a line of a template that was never filled in.
REMARKS = ("round", "note")

Readers = dict[str, Callable[[Cell], Any]]


class TableLog(NamedTuple):
    rows: list[Row]
    # What the user should know about how the file was read.
    notes: tuple[str, ...]
    # The columns that hold something, and were not read.
    ignored: tuple[str, ...] = ()


def read_table_log(
    data: bytes, name: str, sides: int = 6, readings: Collection[str] = ()
) -> TableLog:
    """A table log whose dice have `sides` sides, in a game that may have `readings` of its own.

    The content decides the format. `name` serves only to say, in messages, which file is meant.
    """
    notes: tuple[str, ...] = ()
    try:
        _check_file(data)
        if data.startswith(ZIP_MARK):
            table = read_workbook(data)
        else:
            text, notes = decode(data, name)
            table = read_delimited(text)
        log, faults = _read_rows(table, sides, readings)
        if not faults:
            return log._replace(notes=notes)
    except UnreadableError as fault:
        faults = [fault]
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
        raise UnreadableError(OLD_OFFICE)


def _read_rows(
    table: CellTable, sides: int, own_readings: Collection[str]
) -> tuple[TableLog, list[UnreadableError]]:
    if len(table.records) > MAX_ROWS:
        raise UnreadableError(f"a table log has at most {MAX_ROWS:,} rows.")
    columns, readings = find_columns(table.header), reading_columns(table, own_readings)
    spilled, readers = SpilledDice(table, columns), _readers(sides)
    rows: list[Row] = []
    written: list[CellRow] = []
    faults: list[UnreadableError] = []
    for record in table.records:
        try:
            record = spilled.gather(record)
            if _is_a_remark(record, columns):
                continue
            written.append(record)
            if _is_play(record, columns, readings):
                rows.append(_add_readings(_read_row(record, columns, readers), record, readings))
        except UnreadableError as fault:
            faults.append(fault)
            if len(faults) > MAX_FAULTS_SHOWN:
                break
    ignored = ignored_columns(table.header, written, {*columns.values(), *readings})
    return TableLog(rows, (), tuple(ignored)), faults


def _readers(sides: int) -> Readers:
    return {
        "who": cells.read_required,
        "action": lambda cell: cells.read_required(cell).lower(),
        "target": cells.read_names,
        "using": cells.read_names,
        "to": cells.read_point,
        "dice": partial(cells.read_rolls, sides=sides),
        "round": cells.read_round,
        "modifier": lambda cell: cells.read_number(cell) or 0,
        "note": cells.read_note,
        "result": cells.read_results,
    }


def _is_a_remark(record: CellRow, columns: dict[str, int]) -> bool:
    """Or the header, repeated at the top of a new page."""
    if all(heading(record.cell(index)) == name for name, index in columns.items()):
        return True
    first = record.cell(0)
    return isinstance(first, str) and first.startswith("# ") and not any(record.cells[1:])


def _is_play(record: CellRow, columns: dict[str, int], readings: Collection[int]) -> bool:
    telling = [*(index for name, index in columns.items() if name not in REMARKS), *readings]
    return any(map(record.cell, telling))


def _add_readings(row: Row, record: CellRow, readings: dict[int, str]) -> Row:
    for index, name in readings.items():
        try:
            notes = cells.read_readings(record.cell(index), name)
            row = evolve(row, dice=with_readings(row.dice, notes))
        except UnreadableError as fault:
            raise UnreadableError(fault.cause, record.line, name) from None
    return row


def _read_row(record: CellRow, columns: dict[str, int], readers: Readers) -> Row:
    values = {}
    for name, index in columns.items():
        try:
            values[name] = readers[name](record.cell(index))
        except UnreadableError as fault:
            raise UnreadableError(fault.cause, record.line, name) from None
    return Row(record.line, targets=values.pop("target", ()), **values)

"""Reads a GM's table log, CSV or xlsx, into clean rows. It knows no scenario and no rule."""

from engine.sheets.limits import MAX_BYTES
from engine.sheets.names import find_name, nearest_name
from engine.sheets.reader import read_sheet, read_table_log
from engine.sheets.row import Row
from events.command import Result

__all__ = [
    "MAX_BYTES",
    "Result",
    "Row",
    "find_name",
    "nearest_name",
    "read_sheet",
    "read_table_log",
]

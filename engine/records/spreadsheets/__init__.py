"""Reads a GM's table log, CSV or xlsx, into clean rows. It knows no scenario and no rule."""

from engine.records.spreadsheets.limits import MAX_BYTES
from engine.records.spreadsheets.names import find_name, nearest_name
from engine.records.spreadsheets.reader import read_table_log
from engine.records.spreadsheets.row import Row
from events.command import Result

__all__ = [
    "MAX_BYTES",
    "Result",
    "Row",
    "find_name",
    "nearest_name",
    "read_table_log",
]

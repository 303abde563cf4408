"""Reads a GM's table log, CSV or xlsx, into clean rows. It knows no scenario and no rule."""

from engine.records.spreadsheets.limits import MAX_BYTES
from engine.records.spreadsheets.names import find_name
from engine.records.spreadsheets.reader import read_table_log
from engine.records.spreadsheets.row import Row

__all__ = ["MAX_BYTES", "Row", "find_name", "read_table_log"]

"""Reads a GM's table log, CSV or xlsx, into clean rows. It knows no scenario and no rule."""

from engine.records.table_logs.limits import MAX_BYTES
from engine.records.table_logs.reader import read_table_log
from engine.records.table_logs.row import Row

__all__ = ["MAX_BYTES", "Row", "read_table_log"]

"""Reads a roll sheet: a CSV file or a workbook in which someone has typed one roll to a row."""

from engine.records.roll_sheets.reader import read, recognises

__all__ = ["read", "recognises"]

"""Readers of the records that real tables keep."""

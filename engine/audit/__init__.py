"""Plays a real table's record through the rules. docs/formats/table-log.md describes it."""

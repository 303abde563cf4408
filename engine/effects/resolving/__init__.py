"""Plays data rules. What is still to happen is a stack of plain data, worked off from the top."""

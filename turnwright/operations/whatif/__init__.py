"""Branches a stored session, and measures whether the change mattered."""

from turnwright.operations.whatif.operation import MOST_PLAYS, whatif

__all__ = ["MOST_PLAYS", "whatif"]

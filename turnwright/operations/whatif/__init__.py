"""Branches a stored session, and measures whether the change mattered."""

from turnwright.operations.whatif.operation import whatif

__all__ = ["whatif"]

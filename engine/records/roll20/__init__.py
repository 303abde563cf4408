"""Reads Roll20's chat archive: a page saved whole, a fragment of one, or its pasted text."""

from engine.records.roll20.reader import read, recognises

__all__ = ["read", "recognises"]

"""Reads the chatlog.html that Fantasy Grounds keeps in a campaign's folder."""

from engine.records.fantasy_grounds.reader import read, recognises

__all__ = ["read", "recognises"]

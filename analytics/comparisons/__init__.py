"""Differences between runs that played on the same dice."""

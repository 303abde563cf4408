"""Policies: who chooses each character's commands."""

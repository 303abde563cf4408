"""Plays a priority list from the scenario."""

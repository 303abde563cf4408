"""Playtests and comparisons that are started from the page or the API."""

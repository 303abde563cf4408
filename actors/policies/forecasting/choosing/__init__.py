"""Listing what could be done in a turn or an answer, and picking the best."""

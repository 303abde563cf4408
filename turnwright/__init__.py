"""Turnwright: an event-sourced playtest lab for tabletop rules."""

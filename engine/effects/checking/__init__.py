"""Faults in data rules. Nobody watches a simulation, so all must be found on loading."""

from engine.effects.checking.tables import rule_faults, table_faults

__all__ = ["rule_faults", "table_faults"]

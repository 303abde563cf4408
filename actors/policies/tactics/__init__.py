"""Plays a priority list from the scenario."""

from actors.policies.tactics.policy import TacticsPolicy

__all__ = ["TacticsPolicy"]

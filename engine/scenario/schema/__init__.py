"""A JSON Schema of scenarios and rule files, from which an editor completes and explains keys."""

from engine.scenario.schema.generating import Schema, scenario_schema

__all__ = ["Schema", "scenario_schema"]

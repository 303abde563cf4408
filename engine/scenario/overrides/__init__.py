"""`--set PATH=VALUE`: changes one key of a scenario, or of a run's, before it is checked."""

from engine.scenario.overrides.paths import (
    apply_override,
    number_at,
    override_at,
    resolve_path,
    split_override,
)

__all__ = ["apply_override", "number_at", "override_at", "resolve_path", "split_override"]

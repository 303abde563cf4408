"""What a valid scenario holds that its author surely did not mean."""

from engine.kernel.rulebook import Rulebook
from engine.scenario.faults import Fault
from engine.scenario.warnings.idle_rules import rule_warnings
from engine.scenario.warnings.ineffective import ineffective_keys
from engine.scenario.warnings.misleading_effects import misleading_effects
from engine.scenario.warnings.sheets import (
    ability_warnings,
    cast_warnings,
    score_warnings,
    unusable_abilities,
)


def find_warnings(rules: Rulebook) -> list[Fault]:
    warnings = [
        *score_warnings(rules),
        *ineffective_keys(rules),
        *ability_warnings(rules),
        *cast_warnings(rules),
        *rule_warnings(rules),
        *misleading_effects(rules),
    ]
    for mechanic in rules.ruleset.mechanics:
        warnings += mechanic.warnings(rules) if mechanic.warnings else ()
    return [*warnings, *unusable_abilities(rules)]

"""The names that one scenario gives meaning to: its scores, tags, statuses and damage types."""

from typing import Any

import attrs

from engine.effects.formulas import Choices, Formulas
from engine.effects.language import effects
from engine.effects.language.effects import Effect, all_within
from engine.effects.language.keys import is_left_out
from engine.effects.language.tables import Clause, Rule, RuleTables
from engine.kernel.mechanic import Ruleset
from engine.names import short_forms
from engine.scenario.model import Scenario, Sheet

_USUAL_TAGS = ("attack", "damage", "heal", "spell", "area", "energy", "hp", "half")
_PROSE = ("says", "notice", "label", "missing")


def all_sheets(scenario: Scenario) -> list[Sheet]:
    return [*scenario.character.values(), *scenario.creature.values()]


def all_rules(tables: RuleTables) -> list[Rule]:
    return [*tables.rule.values(), *tables.trait.values(), *tables.status.values()]


def all_clauses(tables: RuleTables) -> list[Clause]:
    return [clause for rule in all_rules(tables) for clause in (rule, *rule.also)]


def all_effects(scenario: Scenario) -> list[Effect]:
    blocks = [clause.do for clause in all_clauses(scenario)]
    for script in (each.script for each in scenario.ability.values() if each.script):
        blocks += script.hit, script.miss, script.fail, script.success, script.do
    return [effect for block in blocks for effect in all_within(block)]


def all_texts(scenario: Scenario) -> str:
    """Every condition and sum, and the other words of the rules, without what they `say`."""
    scripts = (each.script for each in scenario.ability.values())
    entries = filter(None, (scenario.game, *all_rules(scenario), *scripts))
    return " ".join(text for entry in entries for text in _texts(entry, _PROSE))


def _texts(value: Any, but: tuple[str, ...] = ()) -> list[str]:
    """As a log has them, and so without the keys that are at their defaults."""
    if isinstance(value, str):
        return [value]
    if isinstance(value, dict):
        value = tuple(value.values())
    elif attrs.has(type(value)):
        held = ((key, getattr(value, key.name)) for key in attrs.fields(type(value)))
        value = tuple(v for key, v in held if v and key.name not in but and not is_left_out(key, v))
    return [text for item in value for text in _texts(item)] if isinstance(value, tuple) else []


def score_names(scenario: Scenario) -> list[str]:
    names = [name for sheet in all_sheets(scenario) for name in (*sheet.stats, *sheet.skills)]
    return list(dict.fromkeys([*names, *(scenario.game.scores if scenario.game else ())]))


def resource_names(ruleset: Ruleset) -> list[str]:
    return [name for name, each in ruleset.declared.shown.items() if each.is_number]


def damage_types(scenario: Scenario) -> list[str]:
    """Damage that needs no attack has its cause as its type."""
    written = all_effects(scenario)
    dealt = [each.type for each in written if isinstance(each, effects.Damage)]
    dealt += [each.type for each in written if isinstance(each, effects.Add)]
    dealt += [name for each in written for name in getattr(each, "plus", ())]
    for script in (each.script for each in scenario.ability.values() if each.script):
        dealt += script.type, *script.plus
    dealt += scenario.game.words if scenario.game else ()
    return list(dict.fromkeys(filter(None, [*dealt, *scenario.board.hazard, "burning", "aura"])))


def ability_tags(scenario: Scenario) -> list[str]:
    scripts = [each.script for each in scenario.ability.values() if each.script]
    own = [tag for script in scripts for tag in (*script.tags, script.type) if tag]
    prices = [name for script in scripts for name in script.spend]
    own += (f"applies {name}" for name in scenario.status)
    own += scenario.game.words if scenario.game else ()
    return list(dict.fromkeys([*own, *prices, *scenario.resource, *_USUAL_TAGS]))


def tags_of(sheet: Sheet) -> list[str]:
    traits = (short for name in sheet.traits for short in short_forms(name))
    return list(filter(None, (*sheet.tags, *sheet.traits, *traits, sheet.type, sheet.like)))


def formulas_for(scenario: Scenario, ruleset: Ruleset, more: Choices | None = None) -> Formulas:
    sheets = all_sheets(scenario)
    own_keys = [key for sheet in sheets for key, value in sheet.own.items() if type(value) is int]
    statuses = list(ruleset.declared.statuses)
    # Names, tags and types are left open, since a file of rules serves many scenarios.
    choices = {
        **dict.fromkeys(
            ("statuses", "status", "stacks_of()", "gave()", "givers()", "bearers()"), statuses
        ),
        **dict.fromkeys(("action", "taken"), (*ruleset.action_names(), "use")),
        "resource": resource_names(ruleset),
        "rest": ("short", "long"),
        **(more or {}),
    }
    return Formulas([*resource_names(ruleset), *score_names(scenario), *own_keys], choices)

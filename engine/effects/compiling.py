"""Turns a scenario's data rules into mechanics, on top of its game."""

from collections.abc import Mapping
from functools import partial

from attrs import evolve

from engine import limits
from engine.effects import story  # noqa: F401 (it registers its sentences)
from engine.effects.actions.answers import WAITING, answer_actions
from engine.effects.actions.split_movement import split
from engine.effects.actions.use import USE, script_guards
from engine.effects.core_rules import CORE_RULES
from engine.effects.language.phrases import largest_die
from engine.effects.language.tables import Rule as WrittenRule
from engine.effects.language.tables import RuleTables, Script
from engine.effects.program import REACTIONS, Program, heirs_in
from engine.effects.resolving.arriving import reinforcements
from engine.effects.resolving.initiative import USUAL_ORDER, reordering
from engine.effects.resolving.lasting import CONCENTRATING, SUMMONED
from engine.effects.resolving.listening import FIRED
from engine.effects.resolving.resolver import StackResolver
from engine.effects.resolving.resources import RECHARGING
from engine.effects.resolving.temporary_hp import GRANTS
from engine.effects.resolving.values import EXTRA_MOVEMENT, MOVED
from engine.effects.resolving.zones import ZONES
from engine.effects.vocabulary import all_clauses
from engine.effects.wording import in_words
from engine.kernel.attributes import Attribute, Status
from engine.kernel.mechanic import Mechanic, Rule, Ruleset
from engine.mechanics import revision
from engine.scenario.model import Scenario
from engine.words import spaced

_BOOKKEEPING = (
    FIRED,
    RECHARGING,
    ZONES,
    GRANTS,
    USUAL_ORDER,
    Attribute(MOVED, seen_by="everyone", resets="turn", internal=True),
    Attribute(EXTRA_MOVEMENT, seen_by="everyone", resets="turn", internal=True),
)


def has_data_rules(scenario: Scenario) -> bool:
    tables = scenario.game, scenario.rule, scenario.trait, scenario.status, scenario.resource
    return (
        any(tables)
        or any(each.script or each.per == "turn" for each in scenario.ability.values())
        or any(
            each.resist
            or each.vulnerable
            or each.immune
            or each.arrives
            or each.actions
            or each.routines
            for each in scenario.character.values()
        )
    )


def declaring(base: Ruleset, tables: RuleTables) -> Ruleset:
    """With the resources and statuses, which sheets need before the rest can be read."""
    resources = [
        Attribute(
            name,
            each.start,
            kind="resource",
            most=limits.NUMBER if each.most is None else each.most,
            resets=each.resets,
            on_sheet=True,
        )
        for name, each in tables.resource.items()
    ]
    reacts = any(clause.reaction for clause in all_clauses(tables))
    if reacts and REACTIONS not in tables.resource:
        resources.append(Attribute(REACTIONS, 1, kind="resource", resets="turn", on_sheet=True))
    # A status of the game's own keeps its declaration, and only gains the rule.
    taken = set(base.statuses())
    if tables.game and tables.game.name:
        # A whole game has no use for the other games' fates at 0 HP, and may have their names.
        taken -= base.declared.fallen - {"out", "dead"}
    # Until the whole scenario is read, nobody asks what a status does.
    heirs = heirs_in(tables) if isinstance(tables, Scenario) else {}
    down = {heir for name in heirs if tables.status[name].down for heir in heirs[name]}
    beaten = {heir for name in heirs if tables.status[name].beaten for heir in heirs[name]}
    statuses = [
        Status(name, label=each.label or spaced(name), down=name in down, peaceful=name in beaten)
        for name, each in tables.status.items()
        if name not in taken
    ]
    statuses += (
        Status(name, inflictable=name != SUMMONED)
        for name in (CONCENTRATING, SUMMONED)
        if name not in tables.status
    )
    state = Mechanic(rules=(), attributes=(*resources, *_BOOKKEEPING), statuses=tuple(statuses))
    return base.plus(base.name, state)


def with_data_rules(base: Ruleset, scenario: Scenario) -> Ruleset:
    declared = declaring(base, scenario)
    program = Program(scenario, base, declared)
    moves = [split(program.move)] if program.game.split_movement and program.move else []
    mechanic = Mechanic(
        rules=(
            revision.rule_up_to(revision.LATEST_WITH_DATA_RULES),
            *CORE_RULES,
            *_own_rules(scenario),
        ),
        actions=(USE, *answer_actions(program), *moves),
        guards=(WAITING, *script_guards(program)),
        on_round_start=reinforcements,
        resolver=StackResolver(program),
    )
    # A table log's reader must know the largest die, to tell whether "12" is one face or two.
    written = f"{program.texts} {program.game.roll if program.game.name else ''}"
    sides = largest_die(written)
    delays = [Mechanic(rules=(), on_round_start=partial(reordering, program))] * bool(
        program.delays
    )
    return evolve(declared.plus(base.name, mechanic, *delays), sides=max(base.sides, sides))


def _own_rules(scenario: Scenario) -> list[Rule]:
    """Each in its designer's words."""
    scripts = {name: each.script for name, each in scenario.ability.items() if each.script}
    tables: dict[str, Mapping[str, WrittenRule | Script]] = {
        "rule": scenario.rule,
        "trait": scenario.trait,
        "status": scenario.status,
        "ability": scripts,
    }
    resources = scenario.resource.items()
    return [
        Rule(f"{table}.{name}", each.origin, each.says or in_words(each))
        for table, entries in tables.items()
        for name, each in entries.items()
    ] + [Rule(f"resource.{name}", each.origin, each.says) for name, each in resources if each.says]

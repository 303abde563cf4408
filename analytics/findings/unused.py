"""Rules and abilities that the run never put to the test."""

from collections.abc import Iterator

from analytics.findings.inquiry import Finding, Inquiry
from analytics.results.own_rules import traits_held
from engine.effects.language.effects import Effect, Use, all_within
from engine.effects.program import blocks_of_ability
from engine.kernel.mechanic import Mechanic, any_deed
from engine.kernel.rulebook import Rulebook
from engine.registry import STAGE_MECHANICS
from engine.scenario.bundled_games import comes_with_the_game
from engine.words import counted, listed


def find(inquiry: Inquiry) -> Iterator[Finding]:
    rows, sql = inquiry.ask_whole_run("unused")
    seen = {(row["what"], row["name"]) for row in rows}
    rules = inquiry.rules
    uncited = [rule for rule in rules.rules if ("rule", rule) not in seen]
    # Data rules have findings of their own, and a game that is written as data has no others.
    is_data = rules.scenario.game is not None and rules.scenario.game.name is not None
    silent = [
        rule
        for mechanic in rules.ruleset.mechanics
        if not (is_data or mechanic.resolver)
        if (rules.stages and not rules.ruleset.borrows_stages) or mechanic not in STAGE_MECHANICS
        for rule in _would_be_cited(rules, mechanic, uncited)
    ]
    held = {name for sheet in rules.sheets.values() for name in sheet.held}
    held |= {each.use for each in _effects_in_play(rules, seen) if isinstance(each, Use)}
    # A bundled game gives everyone skills for every occasion.
    basic = rules.scenario.game.abilities if rules.scenario.game else ()
    held -= {name for name in basic if comes_with_the_game(rules, "ability", name)}
    idle = [
        name
        for name, ability in rules.abilities.items()
        if name in held and ("ability", name) not in seen
        if ability.script is None or ability.script.enabled
    ]
    if not silent and not idle:
        return
    sentences = [f"No event cites {listed(silent, 'or')}."] if silent else []
    if idle:
        sentences.append(f"Nobody used {listed(idle, 'or')}.{inquiry.scope}")
    counts = [counted(len(silent), "rule")] if silent else []
    counts += [counted(len(idle), "ability", "abilities")] if idle else []
    yield Finding(
        kind="never_fired",
        title=f"{listed(counts)} never fired",
        text=f"{' '.join(sentences)} This run says nothing about their balance.",
        weight=0.28 if idle else 0.2,
        session=None,
        command=f"turnwright rules {silent[0]}"
        if silent
        else f"turnwright results {inquiry.run.id}",
        sql=sql,
        evidence={"rules": silent, "abilities": idle, "uncited": uncited},
    )


def _effects_in_play(rules: Rulebook, seen: set[tuple[str, str]]) -> Iterator[Effect]:
    """Of the rules, the traits that someone has, and the statuses and abilities that came up."""
    scenario, traits = rules.scenario, traits_held(rules)
    entries = [
        *scenario.rule.values(),
        *(each for name, each in scenario.trait.items() if name in traits),
        *(each for name, each in scenario.status.items() if ("rule", f"status.{name}") in seen),
    ]
    blocks = [clause.do for each in entries if each.enabled for clause in (each, *each.also)]
    for name, ability in scenario.ability.items():
        if ability.script and ("ability", name) in seen:
            blocks += blocks_of_ability(ability, ability.script).values()
    return (effect for block in blocks for effect in all_within(block))


def _would_be_cited(rules: Rulebook, mechanic: Mechanic, uncited: list[str]) -> list[str]:
    """Many rules only forbid, and leave no event when obeyed. These would have left one."""
    cited_by_use = [
        action.rule
        for action in mechanic.actions
        if any_deed(action) and action.name not in rules.options["core.disabled"]
    ]
    makes_events = (
        mechanic.riders or mechanic.on_attacked or mechanic.on_turn_start or mechanic.on_turn_end
    )
    if not mechanic.actions and makes_events and all(rule.id in uncited for rule in mechanic.rules):
        return [mechanic.rules[0].id]
    return [rule for rule in dict.fromkeys(cited_by_use) if rule in uncited]

"""Slips in scores, abilities and the cast, which any game can have."""

from collections.abc import Iterator
from difflib import get_close_matches

from engine.effects.language.effects import Use
from engine.effects.vocabulary import all_effects, all_sheets
from engine.kernel.rulebook import Rulebook
from engine.mechanics.abilities import ACTION_FOR
from engine.scenario.faults import Fault, KeyPath
from engine.scenario.model import Ability, Sheet
from events.errors import suggestion


def score_warnings(rules: Rulebook) -> Iterator[Fault]:
    scenario = rules.scenario
    scores = [name for sheet in rules.sheets.values() for name in (*sheet.stats, *sheet.skills)]
    scores = list(dict.fromkeys(scores))
    lists: list[tuple[KeyPath, tuple[str, ...]]]
    lists = [(("ability", name, "roll"), each.roll) for name, each in scenario.ability.items()]
    lists += [(("task", name, "roll"), each.roll) for name, each in scenario.task.items()]
    lists += [(("options", *key.split(".", 1)), each) for key, each in rules.skill_options.items()]
    for path, names in lists:
        for name in names:
            if name not in scores:
                hint = suggestion(name, scores)
                yield Fault(path, f"no sheet has '{name[:60]}', so it counts 0. {hint}")
    rolled = {name for _, names in lists for name in names}
    for who, sheet in scenario.character.items():
        own = dict.fromkeys(sheet.stats, "stats") | dict.fromkeys(sheet.skills, "skills")
        wanted = {name for held in sheet.held for name in rules.abilities[held].roll}
        # One that no sheet has is reported above.
        lacking = sorted(wanted.intersection(scores).difference(own))
        for name, table in own.items():
            if name not in rolled and (near := get_close_matches(name, lacking, 1, 0.8)):
                message = f"no ability rolls it. Did you mean '{near[0]}'?"
                yield Fault(("character", who, table, name), message)


def ability_warnings(rules: Rulebook) -> Iterator[Fault]:
    held = {name for sheet in all_sheets(rules.scenario) for name in sheet.held}
    held |= {each.use for each in all_effects(rules.scenario) if isinstance(each, Use)}
    for name, ability in rules.abilities.items():
        path = ("ability", name)
        if name not in held and ability.xp is None and path not in rules.from_rule_files:
            yield Fault(path, "nobody has it, and it has no xp price")
        if not _does_something(ability):
            last = "do" if ability.kind == "scripted" else "inflicts"
            yield Fault(path, f"does nothing. Give it heal, temp_hp, damage or {last}.")


def _does_something(ability: Ability) -> bool:
    if script := ability.script:
        if script.do or script.heal or script.temp_hp or script.concentration:
            return True
    return bool(ability.harmful or ability.heal or ability.temp_hp)


def cast_warnings(rules: Rulebook) -> Iterator[Fault]:
    for team in rules.scenario.team:
        if all(sheet.team != team for sheet in rules.sheets.values()):
            yield Fault(("team", team), "has no characters")
    for name, sheet in rules.scenario.character.items() if rules.stages else ():
        needs_a_stage = sheet.team != rules.party and sheet.arrives != "summoned"
        if needs_a_stage and rules.staged.isdisjoint(rules.scenario.copies(name)):
            yield Fault(("character", name), "is in no stage's fight, and so joins the first")


def unusable_abilities(rules: Rulebook) -> Iterator[Fault]:
    for name, sheet in rules.scenario.character.items():
        for held in sheet.held:
            if why := _never_usable(rules, sheet, rules.abilities[held]):
                yield Fault(("character", name), f"cannot use {held}: {why}")


def _never_usable(rules: Rulebook, sheet: Sheet, ability: Ability) -> str | None:
    if (action := ACTION_FOR[ability.kind]) not in rules.actions:
        return f"{rules.ruleset.name} rules have no '{action}' action"
    if ability.energy > sheet.energy:
        return f"it costs {ability.energy} Energy, and the sheet has {sheet.energy}"
    return None

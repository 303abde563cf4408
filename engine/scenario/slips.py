"""What a valid scenario holds that its author surely did not mean."""

from collections.abc import Iterator
from difflib import get_close_matches

from engine.rulebook import Rulebook
from engine.rules.core.abilities import ACTION_FOR
from engine.rules.ruins.cast import PRAYING
from engine.rules.ruins.recover import POOL_OF
from engine.scenario.faults import Fault
from engine.scenario.ineffective import ineffective_keys
from engine.scenario.model import Ability, Sheet
from engine.words import spoken
from events.errors import suggestion

_BEST_DOUBLE = 6


def find_slips(rules: Rulebook) -> list[Fault]:
    slips = [
        *_score_slips(rules),
        *ineffective_keys(rules),
        *_ability_slips(rules),
        *_cast_slips(rules),
        *_open_surrender(rules),
    ]
    for name, sheet in rules.scenario.character.items():
        for held in _held(sheet):
            if why := _never_usable(rules, sheet, rules.abilities[held]):
                slips.append(Fault(("character", name), f"cannot use {held}: {why}"))
    return slips


def _open_surrender(rules: Rulebook) -> Iterator[Fault]:
    """It is the page's own rule, but few who leave it so expect what it does."""
    possible = "surrender" in rules.actions and "surrender" not in rules.options["core.disabled"]
    limited = any(key.startswith("surrender_") for key in rules.scenario.options.get("rings", {}))
    if possible and rules.skill_names and not limited:
        yield Fault(
            ("options", "rings"),
            "anyone can be made to surrender at full health, which ends most fights in round 1. "
            'Set surrender_below, to 0.4 for one, or to "unlimited" if that is what you want.',
        )


def _held(sheet: Sheet) -> list[str]:
    return list(dict.fromkeys(sheet.abilities + sheet.species + sheet.known))


def _score_slips(rules: Rulebook) -> Iterator[Fault]:
    scenario = rules.scenario
    scores = [name for sheet in rules.sheets.values() for name in (*sheet.stats, *sheet.skills)]
    scores = list(dict.fromkeys(scores))
    lists = [(("ability", name, "roll"), each.roll) for name, each in scenario.ability.items()]
    lists += [(("task", name, "roll"), each.roll) for name, each in scenario.task.items()]
    serving = rules.options.get("rings.surrender_skills") or ()
    for path, names in [*lists, (("options", "rings", "surrender_skills"), serving)]:
        for name in names:
            if name not in scores:
                hint = suggestion(name, scores)
                yield Fault(path, f"no sheet has '{name[:60]}', so it counts 0. {hint}")
    rolled = {name for _, names in lists for name in names} | set(serving)
    for who, sheet in scenario.character.items():
        own = dict.fromkeys(sheet.stats, "stats") | dict.fromkeys(sheet.skills, "skills")
        wanted = {name for held in _held(sheet) for name in rules.abilities[held].roll}
        # One that no sheet has is reported above.
        lacking = sorted(wanted.intersection(scores).difference(own))
        for name, table in own.items():
            if name not in rolled and (near := get_close_matches(name, lacking, 1, 0.8)):
                message = f"no ability rolls it. Did you mean '{near[0]}'?"
                yield Fault(("character", who, table, name), message)


def _ability_slips(rules: Rulebook) -> Iterator[Fault]:
    held = {name for sheet in rules.sheets.values() for name in _held(sheet)}
    for name, ability in rules.abilities.items():
        path = ("ability", name)
        if name not in held and ability.xp is None:
            yield Fault(path, "nobody has it, and it has no xp price")
        if ability.kind != "attack" and not (ability.harmful or ability.heal or ability.temp_hp):
            yield Fault(path, "does nothing. Give it heal, temp_hp, damage or inflicts.")


def _cast_slips(rules: Rulebook) -> Iterator[Fault]:
    for team in rules.scenario.team:
        if all(sheet.team != team for sheet in rules.sheets.values()):
            yield Fault(("team", team), "has no characters")
    for name, sheet in rules.scenario.character.items() if rules.stages else ():
        if sheet.team != rules.party and rules.staged.isdisjoint(rules.scenario.copies(name)):
            yield Fault(("character", name), "is in no stage's fight, and so joins the first")


def _never_usable(rules: Rulebook, sheet: Sheet, ability: Ability) -> str | None:
    if (action := ACTION_FOR[ability.kind]) not in rules.actions:
        return f"{rules.ruleset.name} rules have no '{action}' action"
    if ability.energy > sheet.energy:
        return f"it costs {ability.energy} Energy, and the sheet has {sheet.energy}"
    if sheet.source in PRAYING:
        return "no double meets a cost over 6" if ability.cost > _BEST_DOUBLE else None
    # PSP has no ceiling.
    if (pool := POOL_OF.get(sheet.source or "", "mp")) == "mp" and ability.cost > sheet.mp:
        return f"it costs {ability.cost} {spoken(pool)}, and the sheet has {sheet.mp}"
    return None

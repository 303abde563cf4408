"""A character's sheet as their player reads it: pools, scores, and what each ability takes."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from engine.effects.resolving.resources import turns_to_wait
from engine.kernel.knowledge import may_see
from engine.kernel.state import Character, State
from engine.names import shortened
from engine.scenario.model import Ability, value_of
from engine.words import counted, spaced

_WHOM = {"self": "self only", "ally": "for allies", "fallen": "for fallen allies"}


def sheet_of(state: State, name: str, viewer: str | None) -> dict[str, Any]:
    """For a viewer who knows that sheet."""
    character, traits = state.characters[name], state.rules.scenario.trait
    held = dict.fromkeys((*character.usable, *character.known))
    return {
        "name": name,
        "pools": list(_pools(state, character, viewer)),
        "stats": {spaced(key): score for key, score in character.stats.items()},
        "skills": {spaced(key): score for key, score in character.skills.items()},
        "abilities": [_ability(state, character, each) for each in held],
        "traits": [
            {"name": shortened(each, state.rules.own_entries), "says": traits[each].says}
            for each in character.sheet.traits
            if not traits[each].quiet
        ],
    }


def _pools(state: State, character: Character, viewer: str | None) -> Iterator[dict[str, Any]]:
    """One that is empty is listed if they have ever had any, or have something to spend it on."""
    rules = state.rules
    yield {"label": "HP", "value": character.hp, "most": character.max_hp}
    ceilings = {each.most for each in rules.attributes.values()}
    spent = {pool for each in character.usable for pool in _price(rules.abilities[each])}
    for name, each in rules.declared.shown.items():
        if name == "hp" or name in ceilings or not (each.is_number and may_see(each, viewer, True)):
            continue
        if f"resource.{name}" in rules.quiet and name not in spent:
            continue
        full = each.ceiling(character) if isinstance(each.most, str) else None
        full = full or value_of(character.sheet, name) or each.full_value(character.sheet)
        value = character.get(name)
        is_pool = each.kind == "resource"
        if value or (is_pool and (full or name in spent)):
            most = full if is_pool and full and value <= full else None
            yield {"label": each.label, "value": value, "most": most}


def _price(ability: Ability) -> dict[str, int]:
    return Counter(energy=ability.energy) + Counter(ability.script.spend if ability.script else {})


def _ability(state: State, character: Character, name: str) -> dict[str, Any]:
    ability, rules = state.rules.abilities[name], state.rules
    script, uses = ability.script, []
    cost = [f"{amount} {rules.label(pool)}" for pool, amount in _price(ability).items()]
    cost += [f"spell cost {ability.cost}"] if ability.cost else []
    actions = script.actions if script and script.actions is not None else 1
    if actions or not cost:
        cost.insert(0, counted(actions, "action") if actions else "free")
    if ability.uses is not None:
        left = max(ability.uses - character.uses.get(name, 0), 0)
        uses.append(f"{left} of {ability.uses} left, per {spaced(ability.per)}")
    if script and script.recharge:
        waits = isinstance(script.recharge, int)
        when = (
            f"after {counted(int(script.recharge), 'turn')}" if waits else f"on {script.recharge}"
        )
        uses.append(f"{'spent' if turns_to_wait(character, name) else 'ready'}, recharges {when}")
    if name not in character.usable:
        uses.append("not memorised")
    return {
        "name": shortened(name, rules.own_entries),
        "says": script.says if script else "",
        "cost": ", ".join(cost),
        "range": ", ".join(_reach(state, name, ability)),
        "uses": "; ".join(uses)
        or ("as paid for" if _price(ability) or ability.cost else "no limit"),
        "does": ", ".join(_effects(state, ability)),
    }


def _reach(state: State, name: str, ability: Ability) -> Iterator[str]:
    measure, area = state.rules.board.measure, ability.script and ability.script.area
    if ability.aimed_at != "self" and not (area and ability.range is None):
        yield measure(state.rules.ranges[name])
    for shape in ("radius", "cone", "line") if area else ():
        if (length := getattr(area, shape)) is not None:
            yield f"{shape} of {measure(length)}"
    if ability.max_targets > 1:
        yield f"up to {ability.max_targets} targets"
    if ability.aimed_at in _WHOM:
        yield _WHOM[ability.aimed_at]


def _effects(state: State, ability: Ability) -> Iterator[str]:
    """Its plain keys. What a script does besides is for its `says` to tell."""
    if ability.roll:
        modifier = f" {ability.modifier:+}" if ability.modifier else ""
        yield f"rolls {' + '.join(ability.roll)}{modifier}"
    phrases = {
        "attack": "attack {}",
        "save": "save {}",
        "damage": "damage {}",
        "heal": "heals {}",
        "temp_hp": "temporary HP {}",
    }
    for key, phrase in phrases.items():
        if written := getattr(ability.script, key, None) or getattr(ability, key, None):
            yield phrase.format(written)
    if ability.inflicts:
        yield f"leaves them {state.rules.label(ability.inflicts)}"

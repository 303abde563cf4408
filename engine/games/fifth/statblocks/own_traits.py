"""Traits that have numbers of their own, which are known by their words under any name."""

import re

from attrs import evolve

from engine.games.fifth.statblocks.dice import AMOUNT, DAMAGE, amount, damage_terms
from engine.games.fifth.statblocks.draft import Draft, Sentence
from engine.games.fifth.statblocks.manoeuvres import own_name
from engine.games.fifth.statblocks.riders import Riders, pruned
from engine.games.fifth.statblocks.saves import read_save
from engine.games.fifth.statblocks.words import CONDITION, FEET, NUMBER, listed, squares
from engine.scenario.entries import Table

_CHARGE = re.compile(
    rf"if SELF moves at least ({NUMBER}) {FEET} straight towards? an? (?:target|creature) and then "
    r"hits it with (?:an?|its) ([a-z' -]{1,40}?)(?: attack)? on the same turn, (.+)"
)
_FOLLOW_UP = re.compile(
    r"if (?:the|that) target is (?:knocked )?prone, SELF can make (?:one|an?) "
    r"(?:attack with its ([a-z' -]{1,40})|([a-z' -]{1,40}) attack) against it as a bonus action"
)
_SNEAKS = re.compile(
    rf"(once per turn, )?SELF (?:deals|can deal) an extra ({AMOUNT}) damage when it hits a "
    r"(?:target|creature) with a weapon attack and has advantage on the attack roll, or when the "
    rf"target is within 5 {FEET} of an ally of SELF that isn't incapacitated and (?:SELF|it) "
    r"doesn't have disadvantage on the attack roll"
)
_RECKLESS = re.compile(
    r"at the start of its turn, SELF can gain advantage on all melee weapon attack rolls "
    r"(?:it makes )?(?:during )?that turn, but attack rolls against it have advantage until the "
    r"start of its next turn"
)
_RELENTLESS = re.compile(
    rf"if SELF takes ({NUMBER}) damage or less that would reduce it to 0 hit points, "
    r"it is reduced to 1 hit point instead"
)
_EXPLODES = re.compile(
    r"SELF explodes when it dies"
    r"|when SELF dies, it (?:explodes|bursts)(?: in(?:to)? an? \w+ of (?:\w+ and )?\w+(?: \w+)?)?"
    r"(?:,? and (each creature .+))?"
)
_ONCE_A_TURN = {"uses": 1, "per": "turn"}
_BRAVE = re.compile(
    rf"SELF has advantage on saving throws against being ({CONDITION}(?:,? or {CONDITION})?)"
    r"(?:, and magic can't put (?:SELF|it) to sleep)?"
)
_WITH_AN_ALLY = re.compile(
    rf"once per turn, SELF (?:can deal|deals) an extra ({AMOUNT}) damage to a creature it hits "
    rf"with a weapon attack if that creature is within 5 {FEET} of an ally of SELF "
    r"that isn't incapacitated"
)
_AURA = re.compile(
    rf"at the (start|end) of each of (?:SELF's|its) turns, each creature "
    r"(of (?:SELF's|its) choice )?"
    rf"(?:within ({NUMBER}) {FEET} of (?:SELF|it)"
    rf"|in an? ({NUMBER})-foot emanation originating from SELF) takes ({DAMAGE})"
    r"(?:, and flammable objects in the aura that aren't being worn or carried ignite)?"
)
_NEAR_IT = re.compile(
    rf"(?:a|any|each) creature that (start|end)s its turn within ({NUMBER}) {FEET} of (?:SELF|it) "
    rf"takes ({DAMAGE})"
)
_BURNS = re.compile(
    rf"a creature that (?:touches SELF or hits it|hits SELF) with a melee attack(?: roll)?"
    rf"(?: while within 5 {FEET} of it)? takes ({DAMAGE})"
)


def read_own_trait(
    draft: Draft, name: str, sentences: list[Sentence], limits: Table
) -> list[Sentence] | None:
    """The sentences that it does not play, or None if it plays none."""
    text = sentences[0].text
    if trait := _limited(draft, text, limits):
        draft.traits[name] = trait
        return sentences[1:]
    if limits:
        return None
    if found := _CHARGE.fullmatch(text):
        return _charge(draft, found, sentences)
    if found := _EXPLODES.fullmatch(text):
        save = [evolve(sentences[0], text=found[1])] if found[1] else []
        return _death_burst(draft, name, [*save, *sentences[1:]])
    if text == "SELF's weapon attacks are magical":
        for each in draft.abilities.values():
            if each.get("like") in ("melee", "ranged") and "magical" not in each.get("tags", []):
                each["tags"] = [*each.get("tags", []), "magical"]
    elif _RECKLESS.fullmatch(text):
        # The library's gives advantage only to a roll that names Strength, as a hero's does.
        draft.add("abilities", "reckless attack")
        when = '"reckless" in me.statuses and me.has_turn and in_melee and "weapon" in ability.tags'
        draft.traits[name] = {"on": "attack roll", "when": when, "do": [{"advantage": True}]}
    elif trait := _trait(text):
        draft.traits[name] = trait
        if sentences[1:] and _BURNS.fullmatch(sentences[1].text):
            trait["also"] = [_trait(sentences[1].text)]
            return sentences[2:]
    else:
        return None
    # Of one sentence, only a part may have been played.
    return sentences if "to sleep" in text else sentences[1:]


def _limited(draft: Draft, text: str, limits: Table) -> Table | None:
    """Those whose names may be followed by how often they work."""
    if found := _SNEAKS.fullmatch(text):
        if limits not in ({}, _ONCE_A_TURN):
            return None
        edge = "roll.advantage > 0 or roll.advantage == 0 and allies_beside(target) > 0"
        when = f'"weapon" in ability.tags and ({edge})'
        once = _ONCE_A_TURN if found[1] else limits
        return {"on": "dealing damage", "when": when, **once, "do": [{"add": amount(found[2])}]}
    if found := _RELENTLESS.fullmatch(text):
        if limits.get("uses") != 1 or limits["per"] == "turn":
            return None
        price = f"relentless_{limits['per']}"
        draft.resources[price] = {"resets": limits["per"], "quiet": True}
        draft.sheet[price] = 1
        return {
            "on": "taking damage",
            "when": f"hp > 0 and damage >= hp + temp_hp and damage <= {int(found[1])}",
            "spend": {price: 1},
            "do": [{"at_most": "hp + temp_hp - 1"}],
        }
    return None


def _death_burst(draft: Draft, name: str, sentences: list[Sentence]) -> list[Sentence] | None:
    if not sentences or not (read := read_save(draft, name, sentences)):
        return None
    burst, unread = read
    radius = burst.pop("area", {}).get("radius")
    if not radius or burst.keys() - {"save", "half", "damage", "type", "plus", "fail"}:
        return None
    blow = {key: burst.pop(key) for key in ("damage", "type", "plus") if key in burst}
    fail = [*filter(None, [blow]), *burst.get("fail", [])]
    save = burst | {"on": f"others within {radius}", "fail": fail}
    draft.traits[name] = {"on": "down", "do": [save]}
    return unread


def _trait(text: str) -> Table | None:
    if found := _BRAVE.fullmatch(text):
        when = " or ".join(f'"applies {each}" in ability.tags' for each in listed(found[1]))
        return {"on": "save roll", "when": when, "do": [{"advantage": True}]}
    if found := _WITH_AN_ALLY.fullmatch(text):
        when = '"weapon" in ability.tags and allies_beside(target) > 0'
        more = [{"add": amount(found[1])}]
        return {"on": "dealing damage", "when": when, **_ONCE_A_TURN, "do": more}
    if found := _AURA.fullmatch(text):
        [(dice, kind)] = damage_terms(found[5])
        radius = max(squares(found[3] or found[4]), 1)
        whom = f"{'enemies' if found[2] else 'others'} within {radius}"
        return {"on": f"turn {found[1]}", "do": [{"damage": dice, "type": kind, "on": whom}]}
    if found := _NEAR_IT.fullmatch(text):
        [(dice, kind)] = damage_terms(found[3])
        near = {"whose": "other", "within": max(squares(found[2]), 1)}
        return {"on": f"turn {found[1]}", **near, "do": [{"damage": dice, "type": kind}]}
    if found := _BURNS.fullmatch(text):
        [(dice, kind)] = damage_terms(found[1])
        when = "in_melee and distance <= 1" if "within" in text else "in_melee"
        return {"on": "hit", "when": when, "do": [{"damage": dice, "type": kind, "on": "attacker"}]}
    return None


def _charge(draft: Draft, found: re.Match[str], sentences: list[Sentence]) -> list[Sentence] | None:
    name = own_name(draft, found[2])
    if name is None or "attack" not in (ability := draft.abilities[name]):
        return None
    effects: list[Table] = []
    run = f"me.has_turn and me.moved >= {squares(found[1])}"
    riders = Riders(draft, name, ability, effects, always=run)
    # Extra damage of no stated type is of the attack's.
    typed = rf"\1 {ability.get('type', '')} damage"
    riders.read(sentences[0], re.sub(rf"(extra {AMOUNT}) damage", typed, found[3]))
    for sentence in sentences[1:]:
        follows = _FOLLOW_UP.fullmatch(sentence.text)
        if follows and not riders.lost and (then := own_name(draft, follows[1] or follows[2])):
            when = f'{run} and bonus > 0 and "prone" in target.statuses and not target.down'
            effects.append({"if": when, "then": [{"spend": {"bonus": 1}}, {"use": then}]})
        else:
            riders.read(sentence)
    if effects := pruned(effects):
        ability["hit"] = [*ability.get("hit", []), *effects]
    return riders.unread

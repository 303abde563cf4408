"""Traits that have numbers of their own, which are known by their words under any name."""

import re

from engine.games.fifth.statblocks.dice import AMOUNT, DAMAGE, amount, damage_terms
from engine.games.fifth.statblocks.draft import Draft, Sentence, Table
from engine.games.fifth.statblocks.manoeuvres import own_name
from engine.games.fifth.statblocks.riders import Riders, pruned
from engine.games.fifth.statblocks.words import CONDITION, FEET, NUMBER, listed, squares

_CHARGE = re.compile(
    rf"if SELF moves at least ({NUMBER}) {FEET} straight towards? an? (?:target|creature) and then "
    r"hits it with (?:an?|its) ([a-z' -]{1,40}?)(?: attack)? on the same turn, (.+)"
)
_BRAVE = re.compile(
    rf"SELF has advantage on saving throws against being ({CONDITION}(?:,? or {CONDITION})?)"
    r"(?:, and magic can't put (?:SELF|it) to sleep)?"
)
_WITH_AN_ALLY = re.compile(
    rf"once per turn, SELF can deal an extra ({AMOUNT}) damage to a creature it hits with a weapon "
    rf"attack if that creature is within 5 {FEET} of an ally of SELF that isn't incapacitated"
)
_AURA = re.compile(
    rf"at the (start|end) of each of (?:SELF's|its) turns, each creature "
    rf"(?:within ({NUMBER}) {FEET} of (?:SELF|it)"
    rf"|in an? ({NUMBER})-foot emanation originating from SELF) takes ({DAMAGE})"
)
_BURNS = re.compile(
    rf"a creature that (?:touches SELF or hits it|hits SELF) with a melee attack(?: roll)?"
    rf"(?: while within 5 {FEET} of it)? takes ({DAMAGE})"
)


def read_own_trait(draft: Draft, name: str, sentences: list[Sentence]) -> list[Sentence] | None:
    """The sentences that it does not play, or None if it plays none."""
    text = sentences[0].text
    if found := _CHARGE.fullmatch(text):
        return _charge(draft, found, sentences)
    if text == "SELF's weapon attacks are magical":
        for each in draft.abilities.values():
            if each.get("like") in ("melee", "ranged") and "magical" not in each.get("tags", []):
                each["tags"] = [*each.get("tags", []), "magical"]
    elif trait := _trait(text):
        draft.traits[name] = trait
    else:
        return None
    # Of one sentence, only a part may have been played.
    return sentences if "to sleep" in text else sentences[1:]


def _trait(text: str) -> Table | None:
    if found := _BRAVE.fullmatch(text):
        when = " or ".join(f'"applies {each}" in ability.tags' for each in listed(found[1]))
        return {"on": "save roll", "when": when, "do": [{"advantage": True}]}
    if found := _WITH_AN_ALLY.fullmatch(text):
        when = '"weapon" in ability.tags and allies_beside(target) > 0'
        once = {"uses": 1, "per": "turn"}
        return {"on": "dealing damage", "when": when, **once, "do": [{"add": amount(found[1])}]}
    if found := _AURA.fullmatch(text):
        [(dice, kind)] = damage_terms(found[4])
        whom = f"others within {max(squares(found[2] or found[3]), 1)}"
        return {"on": f"turn {found[1]}", "do": [{"damage": dice, "type": kind, "on": whom}]}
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
    riders.read(sentences[0], found[3])
    for sentence in sentences[1:]:
        riders.read(sentence)
    if effects := pruned(effects):
        ability["hit"] = [*ability.get("hit", []), *effects]
    return riders.unread

"""What follows "if" in a stat block, as a condition of the rule language."""

import re

from engine.games.fifth.statblocks.words import (
    CONDITION,
    CREATURE_TYPE,
    FEET,
    NUMBER,
    SIZE,
    SIZES,
    listed,
    squares,
)

_TYPES = rf"(?:an? )?{CREATURE_TYPE}(?:(?:,? or |, )(?:an? )?{CREATURE_TYPE}){{0,5}}"
_PLAIN = {
    r"it is thrown": "not in_melee",
    r"the attack roll had advantage|SELF had advantage on the attack roll": "roll.advantage > 0",
    r"SELF is bloodied|SELF has half of its hit points or fewer": "me.hp_share <= 0.5",
    r"the target is bloodied": "target.hp_share <= 0.5",
    r"the target doesn't have all its hit points": "target.wounds > 0",
    r"the target is grappled by SELF": 'gave(me, target, "grappled")',
    r"(?:the target|it) is a creature": "",
}


def all_of(*conditions: str | None) -> str:
    parts = [each for each in conditions if each]
    return " and ".join(f"({p})" if " or " in p and len(parts) > 1 else p for p in parts)


def size_at_most(size: str) -> str:
    if size == "tiny":
        return '"tiny" in target.tags'
    if size == "small":
        return '"small" in target.tags or "tiny" in target.tags'
    return f"target.size <= {SIZES[size]}" if size != "gargantuan" else ""


def condition(text: str) -> str | None:
    """Empty for what always holds, and None for what cannot be read."""
    parts = [_simple(each) for each in re.split(r" and (?=SELF |the target )", text)]
    return None if None in parts else all_of(*parts)


def _simple(text: str) -> str | None:
    for pattern, meaning in _PLAIN.items():
        if re.fullmatch(pattern, text):
            return meaning
    if found := re.fullmatch(
        rf"(?:the )?target is (?:an? )?({SIZE}) or smaller(?: creature)?", text
    ):
        return size_at_most(found[1])
    charge = rf"SELF moved ({NUMBER})\+ {FEET} straight toward (?:it|the target)"
    if found := re.fullmatch(charge + " immediately before the hit", text):
        return f"me.has_turn and me.moved >= {squares(found[1])}"
    if found := re.fullmatch(rf"the target is ({_TYPES})", text):
        return " or ".join(f'"{each}" in target.tags' for each in _types(found[1]))
    if found := re.fullmatch(rf"the target is a non-({CREATURE_TYPE}) creature", text):
        return f'"{found[1]}" not in target.tags'
    other = r"(?:is a creature (?:other than|that isn't)|isn't|is a creature and isn't)"
    if found := re.fullmatch(rf"the target {other} ((?:an elf or )?{_TYPES}(?: or elf)?)", text):
        return " and ".join(f'"{each}" not in target.tags' for each in _types(found[1]))
    if found := re.fullmatch(rf"the target (?:is|has the) ({CONDITION})(?: condition)?", text):
        return f'"{found[1]}" in target.statuses'
    return None


def _types(text: str) -> list[str]:
    return [each.split()[-1] for each in listed(text)]

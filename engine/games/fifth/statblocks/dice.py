"""Amounts as they are printed: "13 (2d8 + 4)", "2d8 + 4" or "1"."""

import re

from engine.games.fifth.statblocks.words import DAMAGE_TYPE

_DIE = r"[1-9][0-9]? ?d ?(?:100|[1-9][0-9]|[2-9])"
_DICE = rf"{_DIE}(?: ?[-+] ?(?:{_DIE}|[0-9]{{1,4}})){{0,3}}"
AMOUNT = rf"(?:[0-9]{{1,4}} ?\( ?{_DICE} ?\)|{_DICE}|[0-9]{{1,4}})"
DAMAGE = rf"{AMOUNT} {DAMAGE_TYPE} damage"
_AVERAGED = re.compile(rf"\b([0-9]{{1,4}}) ?\( ?({_DICE}) ?\)")


def amount(text: str) -> str | int:
    """The dice, if it has any."""
    if dice := re.search(_DICE, text):
        return re.sub(r"([-+])", r" \1 ", dice[0].replace(" ", ""))
    return int(text)


def average(dice: str) -> int:
    halves = 0
    for sign, count, sides in re.findall(r"([-+]?)([0-9]+)(?:d([0-9]+))?", dice.replace(" ", "")):
        halves += int(sign + count) * (int(sides) + 1 if sides else 2)
    return halves // 2


def damage_terms(text: str) -> list[tuple[str | int, str]]:
    found = re.findall(rf"({AMOUNT}) ({DAMAGE_TYPE}) damage", text)
    return [(amount(each), kind) for each, kind in found]


def wrong_averages(text: str) -> list[tuple[int, str]]:
    """Where each stands, and what is wrong with it."""
    return [
        (found.start(), f"{found[0]} does not fit: its dice average {average(found[2])}.")
        for found in _AVERAGED.finditer(text)
        if int(found[1]) not in (average(found[2]), max(average(found[2]), 1))
    ]

"""Entries that roll nothing themselves: they move, take a standard action, or use another entry."""

import re

from engine.games.fifth.statblocks.dice import AMOUNT, amount
from engine.games.fifth.statblocks.draft import Draft
from engine.games.fifth.statblocks.usage import is_legendary
from engine.games.fifth.statblocks.words import FEET, NUMBER, listed, plain_name, squares
from engine.scenario.entries import Table

_STANDARD = r"(?:dash|disengage|dodge|hide)"
_TAKES = re.compile(
    rf"SELF (?:takes|can take) the ({_STANDARD}(?:(?:,? or |, ){_STANDARD}){{0,3}}) action"
)
_USES = re.compile(
    r"SELF (?:(?:moves|can move|flies|can fly) up to (?P<half>half )?its (?P<moves>(?:fly )?speed)"
    r",? and (?:it )?)?(?:makes (?:one|an?) (?P<attack>.{1,60}) attack"
    r"|(?:uses|makes (?:one|an) attack with) (?:its )?(?P<used>.{1,60}))"
)


def read_manoeuvre(draft: Draft, name: str, text: str, *, legendary: bool) -> dict[str, Table]:
    """Its abilities by name: none if it cannot be read, and several if it offers a choice."""
    if found := _USES.fullmatch(text):
        ability = _using(draft, found)
        return {name: ability} if ability else {}
    if found := re.fullmatch(rf"SELF (?:magically )?regains ({AMOUNT}) hit points", text):
        return {} if legendary else {name: {"targets": "self", "heal": amount(found[1])}}
    # A legendary action is aimed at an enemy, which none of the others is.
    if legendary:
        return {}
    if found := _TAKES.fullmatch(text):
        taken = [each for each in listed(found[1]) if each != "hide"]
        return {f"{name} {each}" if len(taken) > 1 else name: {"like": each} for each in taken}
    jump = rf"SELF jumps up to ({NUMBER}) {FEET} by spending ({NUMBER}) {FEET} of movement"
    if (found := re.fullmatch(jump, text)) and int(found[1]) > int(found[2]):
        gain = {"restore": {"movement": squares(found[1]) - squares(found[2])}}
        return {name: {"when": f"movement >= {squares(found[2])}", "do": [gain]}}
    teleport = rf"SELF (?:magically )?teleports up to ({NUMBER}) {FEET} to an unoccupied space"
    if found := re.fullmatch(teleport + "(?: that)? it can see", text):
        reach = max(squares(found[1]), 1)
        return {name: {"targets": "spot", "range": reach, "do": [{"teleport": "spot"}]}}
    return {}


def own_name(draft: Draft, word: str) -> str | None:
    word = plain_name(word)
    forms = map(draft.fitted, (word, f"{word}s", word.removesuffix("s"), word.removesuffix("es")))
    return next((each for each in forms if each in draft.abilities), None)


def _using(draft: Draft, found: re.Match[str]) -> Table | None:
    name = own_name(draft, found["attack"] or found["used"])
    if name is None or is_legendary(used := draft.abilities[name]):
        return None
    steps = draft.sheet.get("speed", 6) // (2 if found["half"] else 1) if found["moves"] else 0
    reach = steps + (used.get("range") or max(used.get("area", {}).values(), default=1))
    move = [{"move": steps, "towards": "target"}] if steps else []
    return {
        **({"range": reach} if reach > 1 else {}),
        "targets": "enemy",
        "do": [*move, {"use": name}],
    }

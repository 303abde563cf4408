"""The rolls in one message of `msgdata`."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from attrs import evolve

from engine.records.formulas import whole_number
from engine.records.roll20.cards import KNOWN, Card, Harm
from engine.records.roll20.throws import UNREADABLE, Throw, UnreadableRollError, die_of, throw_of
from events.kinds.records import Die, RollSeen

_FIELD = re.compile(r"\{\{([^={}]{1,50})=((?:[^{}]|\{[^{}]*\})*+)\}\}")
_REFERENCE = re.compile(r"\$\[\[([0-9]{1,4})\]\]")
# Each field of damage, with the field that gives its kind.
_HARMS = {
    "dmg1": "dmg1type",
    "dmg2": "dmg2type",
    "hldmg": "dmg1type",
    "globaldamage": "globaldamagetype",
}
_CRITICAL_HARMS = {
    "crit1": "dmg1type",
    "crit2": "dmg2type",
    "hldmgcrit": "dmg1type",
    "globaldamagecrit": "globaldamagetype",
}


def rolls_in(message: dict[str, Any], actor: str) -> list[RollSeen]:
    content = _text(message.get("content"))
    throws = {
        place: _throw(_text(inline.get("expression")), inline.get("results"))
        for place, inline in enumerate(_items(message.get("inlinerolls")))
        if isinstance(inline, dict)
    }
    if _text(message.get("type")).endswith("rollresult"):
        typed = _throw(_text(message.get("origRoll")), msgspec.json.decode(content))
        return [throw.seen(actor) for throw in (typed, *throws.values()) if throw.dice]
    return _card(_text(message.get("rolltemplate")).lower(), content, throws).rolls(actor)


def _card(template: str, content: str, throws: dict[int, Throw]) -> Card:
    if template not in KNOWN:
        return Card(template, others=list(throws.values()))
    fields = {name.strip(): text for name, text in _FIELD.findall(content)}

    def take(name: str) -> list[Throw]:
        places = map(int, _REFERENCE.findall(fields.get(name, "")))
        return [throws.pop(place) for place in places if place in throws]

    def harms(kinds: dict[str, str]) -> list[Harm]:
        return [Harm(each, fields.get(kinds[name], "")) for name in kinds for each in take(name)]

    card = Card(template, title=fields.get("rname", ""), kind=fields.get("type", ""))
    first, second = take("r1"), take("r2")
    card.tries = [throw for throw in first[:1] + second[:1] if throw.dice]
    for way in ("normal", "advantage", "disadvantage"):
        if fields.get(way):
            card.choose(way)
    candidates = card.tries if card.counted is None else card.tries[card.counted :][:1]
    card.is_critical = bool(fields.get("crit")) or (
        len(candidates) == 1 and candidates[0].is_critical
    )
    # The sheet throws the extra dice with every attack, and shows them only for a critical hit.
    card.harms, extra = harms(_HARMS), harms(_CRITICAL_HARMS)
    if card.is_critical or any(throw.is_critical for throw in candidates):
        card.harms += extra
    card.others = [*first[1:], *second[1:], *throws.values()]
    return card


def _throw(written: str, result: object) -> Throw:
    if not isinstance(result, dict):
        raise UnreadableRollError(UNREADABLE)
    throw = throw_of(written, list(_groups(result.get("rolls"))), _number(result.get("total")))
    return throw if result.get("resultType") != "success" else evolve(throw, modifier=None)


def _groups(nodes: object, *, dropped: bool = False) -> Iterator[list[Die]]:
    """The dice of each term. Fate dice and rollable tables have no numbered faces."""
    for node in _items(nodes):
        if not isinstance(node, dict):
            continue
        results = [result for result in _items(node.get("results")) if isinstance(result, dict)]
        if node.get("type") == "G":
            parts = _items(node.get("rolls"))
            for place, part in enumerate(parts):
                is_dropped = len(results) == len(parts) > 1 and bool(results[place].get("d"))
                yield from _groups(part, dropped=dropped or is_dropped)
        elif node.get("type") == "R" and not (node.get("table") or node.get("fate")):
            if sides := _number(node.get("sides")):
                yield [
                    die_of(sides, _number(each.get("v")), dropped=dropped or bool(each.get("d")))
                    for each in results
                ]


def _items(value: object) -> list[Any]:
    """Roll20's database leaves an empty list out, and may give a list as a map of its places."""
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""


def _number(value: object) -> int | None:
    return whole_number(str(value)) if isinstance(value, int | float | str) else None

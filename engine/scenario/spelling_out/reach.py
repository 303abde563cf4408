"""Leaves out what rule files offer and a scenario cannot reach, so that no log holds a library."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Any

from engine.scenario.entries import NAMING, PROSE, Entry, Table, table_at, texts
from engine.scenario.faults import Fault
from engine.scenario.library import Library
from events.errors import suggestion

_CONTENT = ("creature", "ability", "trait", "status")
_GIVEN_BY_EFFECTS = ("concentrating", "summoned")
_UNKNOWN = re.compile(
    rf"(?P<cause>there is no (?P<table>{'|'.join(_CONTENT)})[^']*'(?P<name>.*?)'\.)"
    r" (?:Did you mean '(?P<near>.*)'\?|.*)"
)
Words = tuple[str, ...]


def within_reach(data: Table, own: Table, game_statuses: Collection[str]) -> Table:
    """`own` is what the scenario itself says, all of which stays. In doubt, an entry stays too."""
    spare: dict[Words, list[Entry]] = {}
    for table in _CONTENT:
        for name, entry in table_at(data, table).items():
            # The game's code gives its own statuses, and anyone may buy what has a price.
            by_game = table == "status" and name in (*game_statuses, *_GIVEN_BY_EFFECTS)
            for_sale = table == "ability" and "xp" in table_at(entry)
            if name not in table_at(own, table) and not by_game and not for_sale:
                spare.setdefault(_words(name), []).append((table, name))
    if not spare:
        return data
    longest = max(map(len, spare))
    kept = _without(data, spare)
    waiting = [item for key in kept for item in table_at(kept, key).values()]
    waiting += [kept.get("stage"), kept.get("game")]
    while waiting and spare:
        named = spare.keys() & _mentions(waiting, longest)
        waiting = [data[table][name] for words in named for table, name in spare.pop(words)]
    return _without(data, spare)


def suggesting(fault: Fault, whole: Table, reached: Table) -> Fault:
    """A mistyped name does not reach what it meant, so the checks could not suggest that."""
    if not (unknown := _UNKNOWN.fullmatch(fault.message)):
        return fault
    left_out = table_at(whole, unknown["table"]).keys() - table_at(reached, unknown["table"]).keys()
    nearest = get_close_matches(unknown["name"], [*sorted(left_out), unknown["near"] or ""], n=1)
    if not left_out.intersection(nearest):
        return fault
    return Fault(fault.path, f"{unknown['cause']} {suggestion(unknown['name'], nearest)}")


def with_hint(fault: Fault, library: Library) -> Fault:
    """Nor does it read anything from the game's library."""
    unknown = _UNKNOWN.fullmatch(fault.message)
    if not (unknown and library.names(unknown["table"])):
        return fault
    if library.is_pattern(unknown["table"], name := unknown["name"]):
        why = f'The library\'s is only a pattern. Write [{unknown["table"]}."{name}"] yourself'
        return Fault(
            fault.path, f'{unknown["cause"]} {why}, with like = "{name}" to start from it.'
        )
    if not (nearest := library.nearest(unknown["table"], unknown["name"])):
        return Fault(fault.path, f"{unknown['cause']} `turnwright library` lists the game's.")
    choices = [*nearest, *filter(None, [unknown["near"]])]
    return Fault(fault.path, f"{unknown['cause']} {suggestion(unknown['name'], choices)}")


def _without(data: Table, spare: dict[Words, list[Entry]]) -> Table:
    gone = {entry for namesakes in spare.values() for entry in namesakes}
    return data | {
        table: {name: entry for name, entry in data[table].items() if (table, name) not in gone}
        for table in _CONTENT
        if table_at(data, table)
    }


def _words(text: str) -> Words:
    """A condition may write flame-wave as flame_wave."""
    return tuple(re.findall(r"[^\W_]+", text.casefold()))


def _mentions(value: Any, longest: int) -> Iterator[Words]:
    """All that could be a name: a key, a text, or some words in a row of a condition or a sum."""
    yield from map(_words, _keys(value))
    for key, text in set(texts(value)):
        words = _words(text)
        if key in NAMING:
            yield words
        elif key not in PROSE:
            yield words
            for start in range(len(words)):
                for end in range(start + 1, min(start + longest, len(words)) + 1):
                    yield words[start:end]


def _keys(value: Any, holder: str = "") -> Iterator[str]:
    """Those of `restore` and `spend`, which may be abilities."""
    if isinstance(value, dict):
        yield from value if holder in ("restore", "spend") else ()
        for key, item in value.items():
            yield from _keys(item, key)
    elif isinstance(value, list):
        for item in value:
            yield from _keys(item)

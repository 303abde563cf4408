"""A draft's numbers to tune and its rules to switch, each with the path that sets it."""

from collections.abc import Iterator

from engine.scenario.entries import Table, entries, table_at
from engine.scenario.keys import join_key
from engine.scenario.numbers import number_spans, numbers_in
from turnwright.operations.building.outline import Outline
from turnwright.operations.building.words import Words

_Number = tuple[tuple[str, ...], float, str]
_TESTS = ("attack", "save", "roll", "recharge")
_NOT_TUNED = {"at", "area", "with", "size", "tactics", "policy", "about", "routines", "source"}
# Of all that a sheet inherits, only these are offered. A hero's `level` changes nothing by itself.
_INHERITED = {"hp", "count", "defence"}
_INHERITED_OF_FOES_ABILITIES = {"attack", "save", "damage"}
_GROUPS = ("How many foes, and their HP", "The foes' other numbers", "The players", "The rules")


def tunable(outline: Outline) -> list[Table]:
    """In groups, with first what a GM most often changes."""
    cast = outline.characters.items()
    found = [number for name, sheet in cast for number in _of_sheet(outline, name, sheet)]
    for table in ("ability", "rule", "trait", "status", "resource", "task", "options"):
        for name, entry in entries(outline.written, table).items():
            found += numbers_in(entry, (table, name))
    for table in ("hazard", "ground"):
        for name, entry in entries(table_at(outline.own, "board"), table).items():
            found += _numbers(entry, ("board", table, name))
    found.sort(key=lambda number: _group(outline, number[0]))
    return [
        {
            "path": join_key(path),
            "label": _label(outline.words, path, text),
            "value": value,
            "group": _GROUPS[_group(outline, path)],
        }
        for path, value, text in found
        if not text or _is_worth_tuning(path, text)
    ]


def switches(outline: Outline) -> list[Table]:
    """The rules that the user has written or switched, and whether each is on."""
    rules = entries(outline.whole, "rule")
    return [
        {
            "path": join_key(("rule", name, "enabled")),
            "label": name,
            "value": rules.get(name, {}).get("enabled") is not False,
        }
        for name in entries(outline.written, "rule")
    ]


def _group(outline: Outline, path: tuple[str, ...]) -> int:
    if path[0] != "character":
        return 3
    if outline.is_players(outline.characters[path[1]].get("team")):
        return 2
    return 0 if path[2] in ("hp", "count") else 1


def _of_sheet(outline: Outline, name: str, sheet: Table) -> Iterator[_Number]:
    is_foe, own = not outline.is_players(sheet.get("team")), ("character", name)
    has_copies = is_foe and sheet.get("arrives") != "summoned"
    first = {"hp": sheet.get("hp"), "count": 1 if has_copies else None}
    written = {path for path, _, _ in _numbers(table_at(outline.written, *own), own)}
    for path, value, text in _numbers(first | sheet, own):
        is_blow = path[2] == "ability" and not _INHERITED_OF_FOES_ABILITIES.isdisjoint(path[4:])
        if path in written or path[2] in _INHERITED or (is_foe and is_blow):
            yield path, value, text


def _numbers(entry: Table, path: tuple[str, ...]) -> Iterator[_Number]:
    return (each for each in numbers_in(entry, path) if _NOT_TUNED.isdisjoint(each[0][len(path) :]))


def _in_text(path: tuple[str, ...], text: str) -> tuple[str, str, str]:
    """A number of a text, between the letter before it and the letter after it."""
    start, end = number_spans(text)[int(path[-1]) - 1]
    return text[:start][-1:], text[start:end], text[end:][:1]


def _is_worth_tuning(path: tuple[str, ...], text: str) -> bool:
    """Not a die's sides, the dice of a test, or anything in a pattern."""
    before, _, after = _in_text(path, text)
    return "{" not in text and before != "d" and not (after == "d" and path[-2] in _TESTS)


def _label(words: Words, path: tuple[str, ...], text: str) -> str:
    """Such as "Ogre: HP", or "Ogre: club damage, the 4 in 2d8 + 4"."""
    owner, *keys = path[2:] if path[0] == "board" else path[1:]
    telling = (key for key in keys if key not in ("stats", "skills", "ability", "trait", "do"))
    said = f"{owner}: {' '.join(words.label(key) for key in telling if not key.isdecimal())}"
    if not text:
        return f"{said}, in squares" if words.square_of(path[-1], None) else said
    _, number, after = _in_text(path, text)
    return f"{said}, the {'dice' if after == 'd' else number} in {text}"

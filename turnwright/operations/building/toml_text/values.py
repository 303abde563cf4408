"""Changes the value of one pair. Whatever in it stays the same keeps its spelling and comments."""

from typing import Any

import tomlkit
from tomlkit.items import Array, InlineTable, Item, Table

from engine.scenario.writing import braced, spelt


def is_same(one: Any, other: Any) -> bool:
    """As TOML sees it: 1 is not true, and nan is nan."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(is_same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(is_same, one, other))
    return repr(one) == repr(other)


def sources(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new item, the place of the old one that it is, or was made from."""
    found: list[int | None] = [
        place if place < len(old) and is_same(old[place], item) else None
        for place, item in enumerate(new)
    ]
    if len(old) != len(new):
        found = [None] * len(new)
    spare = [place for place in range(len(old)) if place not in found]
    for place, item in enumerate(new):
        if found[place] is None:
            found[place] = match = next((at for at in spare if is_same(old[at], item)), None)
            spare = [at for at in spare if at != match]
    return [spare.pop(0) if source is None and spare else source for source in found]


def respelt(text: str, old: Any, new: Any) -> str:
    return _respelt(tomlkit.value(text), old, new)


def _respelt(item: object, old: Any, new: Any) -> str:
    # tomlkit gives a flag as it is, and dotted keys as a table with no text of its own.
    if not isinstance(item, Item) or isinstance(item, Table):
        return spelt(new)
    if is_same(old, new):
        return item.as_string()
    if isinstance(item, InlineTable) and isinstance(new, dict):
        return braced(
            {k: _respelt(item[k], old[k], v) if k in old else spelt(v) for k, v in new.items()}
        )
    if not (isinstance(item, Array) and isinstance(new, list)):
        return spelt(new)
    places = sources(old, new)
    texts = [
        spelt(value) if place is None else _respelt(item[place], old[place], value)
        for place, value in zip(places, new, strict=True)
    ]
    if "\n" not in item.as_string():
        return f"[{', '.join(texts)}]"
    return _line_by_line(item, places, texts) or _in_place(item, places, texts)


def _line_by_line(array: Array, places: list[int | None], texts: list[str]) -> str | None:
    """Where each item has a line to itself, the comment on that line goes where the item goes."""
    lines, spelling = array.as_string().split("\n"), [_text_of(each) for each in array]
    rows = [n for n in range(1, len(lines) - 1) if lines[n].strip()[:1] not in ("", "#")]
    if not rows or len(rows) != len(spelling):
        return None
    pieces = [lines[row].partition(text) for row, text in zip(rows, spelling, strict=True)]
    if any(before.strip() or not found for before, found, _ in pieces):
        return None
    made = []
    for place, text in zip(places, texts, strict=True):
        after = "," if place is None else pieces[place][2]
        made.append(pieces[0][0] + text + (after if after.lstrip()[:1] == "," else f",{after}"))
    slots = {row: made[n : None if row == rows[-1] else n + 1] for n, row in enumerate(rows)}
    return "\n".join(each for n, line in enumerate(lines) for each in slots.get(n, [line]))


def _in_place(array: Array, places: list[int | None], texts: list[str]) -> str:
    for place in reversed(range(len(array))):
        if place not in places:
            del array[place]
    for place, text in enumerate(texts):
        if places[place] is None:
            array.insert(place, tomlkit.value(text))
        else:
            array[place] = tomlkit.value(text)
    return array.as_string()


def _text_of(item: object) -> str:
    return item.as_string() if isinstance(item, Item) else spelt(item)

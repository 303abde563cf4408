"""Reads an override, and follows its path through plain data."""

import re
import tomllib
import unicodedata
from typing import Any

from engine import limits
from engine.scenario.entries import is_block
from engine.scenario.keys import join_key, split_key
from engine.scenario.numbers import as_number, as_text, number_spans
from events.errors import TurnwrightError

# A table log reads hp=+3 as a change. Here it would be 3, which is plain only for a bonus.
_PLUS = re.compile(r"^[-\d\s.,\[]*\+\d")
_SIGNED = ("modifier", "initiative", "add")


def split_override(override: str) -> tuple[str, Any]:
    """The path as `join_key` writes it, and the value read as TOML or else as a string."""
    parts, text = split_key(unicodedata.normalize("NFC", override))
    if text is None or not all(parts) or len(parts) > limits.NESTING:
        raise TurnwrightError(
            f"--set {override[:80]}: write it as PATH=VALUE, such as character.Asha.hp=12, or "
            """'character."Dr. No".hp=12' for a name with a dot or an equals sign"""
        )
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        value = text.strip()
    if parts[-1] not in _SIGNED and not isinstance(value, str) and _PLUS.search(text):
        raise TurnwrightError(
            f"--set {override[:80]}: a + could mean that much or that much more. Write the value "
            "itself, with no sign."
        )
    return join_key(parts), value


def apply_override(data: dict[str, Any], override: str) -> str:
    """Gives the path of the key that was changed."""
    return override_at(data, *split_override(override))


def override_at(data: dict[str, Any], path: str, value: Any) -> str:
    parts = resolve_path(data, path)
    place: Any = data
    for depth, part in enumerate(parts[:-1], start=1):
        key = _key(place, part, path)
        if isinstance(place, dict) and is_block(parts[:depth]):
            if not isinstance(place.setdefault(key, {}), list):
                place[key] = [place[key]]
        holder, place = place, place.setdefault(key, {}) if isinstance(place, dict) else place[key]
        if isinstance(place, str) and depth == len(parts) - 1 and parts[-1].isdecimal():
            holder[key] = _with_number(place, parts[-1], value, path)
            return join_key(parts[:-1])
    place[_key(place, parts[-1], path)] = value
    return join_key(parts)


def number_at(data: dict[str, Any], path: str) -> int | float | None:
    """The number that an override of this path would replace, if there is one."""
    place: Any = data
    for part in resolve_path(data, path):
        if isinstance(place, str):
            place = [place[start:end] for start, end in number_spans(place)]
        place = _child(place, part)
    return as_number(place)


def resolve_path(data: dict[str, Any], path: str) -> list[str]:
    """The parts of a path. A name in `data` keeps its dots, even if a shell took its quotes.

    The 1 for the only effect of a list is put in, if it was left out.
    """
    parts = list(split_key(path)[0])
    place: Any = data
    depth = 0
    while depth < len(parts) and isinstance(place, dict | list):
        if is_block(parts[:depth]):
            place = place if isinstance(place, list) else [place]
            if len(place) == 1 and not parts[depth].isdecimal():
                parts.insert(depth, "1")
        for name in () if isinstance(place, list) or parts[depth] in place else place:
            pieces = [piece.strip() for piece in name.split(".")]
            if parts[depth : depth + len(pieces)] == pieces:
                parts[depth : depth + len(pieces)] = [name]
                break
        place, depth = _child(place, parts[depth]), depth + 1
    return parts


def _child(place: Any, part: str) -> Any:
    if isinstance(place, list):
        place = {str(number): item for number, item in enumerate(place, start=1)}
    return place.get(part) if isinstance(place, dict) else None


def _with_number(text: str, part: str, value: Any, path: str) -> str:
    spans = number_spans(text)
    if not (span := _child(spans, part)):
        held = f"its numbers are counted from 1 to {len(spans)}" if spans else "it has no number"
        raise TurnwrightError(f'--set {path}: the text is "{text[:80]}", and {held}')
    if type(value) not in (int, float) or not abs(value) <= limits.NUMBER:
        raise TurnwrightError(f'--set {path}: only a number can replace a number of "{text[:80]}"')
    return text[: span[0]] + as_text(value) + text[span[1] :]


def _key(place: Any, part: str, path: str) -> Any:
    if isinstance(place, dict):
        return part
    if not isinstance(place, list):
        raise TurnwrightError(f"--set {path}: what comes before '{part}' is a value, not a table")
    if not place:
        raise TurnwrightError(f"--set {path}: the list before '{part}' is empty. Set it whole.")
    if not (part.isdecimal() and len(part) < 9 and 1 <= int(part) <= len(place)):
        raise TurnwrightError(f"--set {path}: '{part}' must be a number from 1 to {len(place)}")
    return int(part) - 1

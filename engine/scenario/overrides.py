"""`--set PATH=VALUE`: changes one key of a scenario before it is checked."""

import re
import tomllib
import unicodedata
from typing import Any

from engine import limits
from engine.scenario.keys import join_key, split_key
from events.errors import TurnwrightError

# A table log reads hp=+3 as a change. Here it would be 3, which is plain only for a bonus.
_PLUS = re.compile(r"^[-\d\s.,\[]*\+\d")
_SIGNED = ("modifier", "initiative")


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
    path, value = split_override(override)
    parts = resolve_path(data, path)
    place: Any = data
    for part in parts[:-1]:
        key = _key(place, part, path)
        place = place.setdefault(key, {}) if isinstance(place, dict) else place[key]
    place[_key(place, parts[-1], path)] = value
    return join_key(parts)


def resolve_path(data: dict[str, Any], path: str) -> list[str]:
    """The parts of a path. A name in `data` keeps its dots, even if a shell took its quotes."""
    parts = list(split_key(path)[0])
    place: Any = data
    depth = 0
    while depth < len(parts) and isinstance(place, dict):
        for name in () if parts[depth] in place else place:
            pieces = [piece.strip() for piece in name.split(".")]
            if parts[depth : depth + len(pieces)] == pieces:
                parts[depth : depth + len(pieces)] = [name]
                break
        place, depth = place.get(parts[depth]), depth + 1
    return parts


def _key(place: Any, part: str, path: str) -> Any:
    if isinstance(place, dict):
        return part
    if not isinstance(place, list):
        raise TurnwrightError(f"--set {path}: what comes before '{part}' is a value, not a table")
    if not (part.isdecimal() and len(part) < 9 and 1 <= int(part) <= len(place)):
        raise TurnwrightError(f"--set {path}: '{part}' must be a number from 1 to {len(place)}")
    return int(part) - 1

"""`--set PATH=VALUE`: changes one key of a scenario before it is checked."""

import tomllib
import unicodedata
from typing import Any

from engine import limits
from events.errors import TurnwrightError


def split_override(override: str) -> tuple[str, Any]:
    """The path, and the value read as TOML or else as a string."""
    path, equals, text = unicodedata.normalize("NFC", override).partition("=")
    parts = [part.strip().strip("\"'") for part in path.split(".")]
    if not equals or not all(parts) or len(parts) > limits.NESTING:
        raise TurnwrightError(
            f"--set {override[:80]}: write it as PATH=VALUE, such as character.Asha.hp=12"
        )
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        value = text.strip()
    return ".".join(parts), value


def apply_override(data: dict[str, Any], override: str) -> None:
    path, value = split_override(override)
    *parents, last = path.split(".")
    place: Any = data
    for part in parents:
        key = _key(place, part, path)
        place = place.setdefault(key, {}) if isinstance(place, dict) else place[key]
    place[_key(place, last, path)] = value


def _key(place: Any, part: str, path: str) -> Any:
    if isinstance(place, dict):
        return part
    if not isinstance(place, list):
        raise TurnwrightError(f"--set {path}: what comes before '{part}' is a value, not a table")
    if not (part.isdecimal() and len(part) < 9 and 1 <= int(part) <= len(place)):
        raise TurnwrightError(f"--set {path}: '{part}' must be a number from 1 to {len(place)}")
    return int(part) - 1

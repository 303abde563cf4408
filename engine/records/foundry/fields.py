"""Takes values out of a message's JSON, in which any module may have put anything anywhere."""

import json
import re
from typing import Any

from engine.records import limits
from events.errors import TurnwrightError

Fields = dict[str, Any]

_NUMBER = re.compile(r"\s*[+-]?[0-9]{1,12}(\.[0-9]{1,20})?\s*")
# JSON can hold half of a character, which no file can.
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_PICTURE = re.compile(rb";base64,[A-Za-z0-9+/=]++")


def within_limit(message: bytes, place: str) -> bytes:
    """A stored message, less its pasted pictures if it is too long with them."""
    if limits.MESSAGE_BYTES < len(message) <= limits.MESSAGE_BYTES_WITH_PICTURES:
        message = _PICTURE.sub(b"", message)
    if len(message) > limits.MESSAGE_BYTES:
        raise TurnwrightError(f"{place}: a message has at most {limits.MESSAGE_BYTES // 10**6} MB.")
    return message


def parsed(source: str | bytes) -> Fields | None:
    """None unless it is a JSON object."""
    try:
        value = json.loads(source)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def fields(value: object, *path: str) -> Fields:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def items(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def text(value: object) -> str:
    if not isinstance(value, str):
        return ""
    return value if value.isascii() else _HALF_CHARACTER.sub("\ufffd", value)


def texts(value: object) -> list[str]:
    return [text(item) for item in items(value) if isinstance(item, str)]


def number(value: object) -> float | None:
    if isinstance(value, str) and _NUMBER.fullmatch(value):
        value = float(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return value if abs(value) <= limits.LARGEST_NUMBER else None


def whole(value: object) -> int | None:
    found = number(value)
    return int(found) if found is not None and found == int(found) else None

"""Dotted keys, as TOML writes them: `character."Dr. No".hp`.

Quotes are needed only round a name that would otherwise be cut short, so `character.Old Tom.hp`
and `character.Zoé.hp` do without.
"""

import json
import re
import tomllib
from collections.abc import Iterable
from contextlib import suppress

QUOTED = r"""(?:"(?:[^"\\]|\\.)*+"|(?<!\w)'[^']*+')"""
_PART = re.compile(rf"\s*+({QUOTED})\s*+(?=[.=]|\Z)|[^.=]*")
_SEAT = re.compile(rf"\s*+({QUOTED})\s*+(?==)|[^=]*")
_NEEDS_QUOTES = re.compile(r"""[.=;"]|(?<!\w)'|'\Z""")


def split_key(text: str) -> tuple[tuple[str, ...], str | None]:
    """The parts of the key that `text` starts with, and what follows its `=`, if it has one."""
    parts, position = [], 0
    while part := _PART.match(text, position):
        parts.append(_name(part))
        position = part.end() + 1
        if not text.startswith(".", part.end()):
            break
    return tuple(parts), text[position:] if position <= len(text) else None


def join_key(parts: Iterable[str]) -> str:
    return ".".join(
        json.dumps(part, ensure_ascii=False) if _NEEDS_QUOTES.search(part) else part
        for part in parts
    )


def split_seat(assignment: str) -> tuple[str | None, str]:
    """SEAT=POLICY, or a policy alone. A seat is one name, so its dots need no quotes."""
    seat = _SEAT.match(assignment)
    if seat is None or seat.end() == len(assignment):
        return None, assignment.strip()
    return _name(seat) if seat[1] else seat[0].strip(), assignment[seat.end() + 1 :].strip()


def join_seat(seat: str, policy: str) -> str:
    return f"{join_key([seat])}={policy}"


def _name(part: re.Match[str]) -> str:
    if part[1]:
        with suppress(ValueError):
            [name] = tomllib.loads(f"{part[1]} = 0")
            return name
    return part[0].strip().strip("\"'")

"""Writes creatures as TOML for people to read. Every text goes through `_value` or `comment`."""

import json
import re
from typing import Any

from engine.games.fifth.statblocks.draft import Draft, Table

_WIDTH = 120
_ORDER = (
    *("about", "type", "size", "tags", "defence", "hp", "speed", "level", "stats", "skills"),
    *("resist", "immune", "vulnerable", "legendary_uses", "routines", "abilities", "traits"),
)


def creature_text(draft: Draft) -> str:
    sheet = {key: draft.sheet[key] for key in _ORDER if key in draft.sheet} | draft.sheet
    sheet |= {"missing": draft.missing} if draft.missing else {}
    text = table_text(("creature", draft.name), sheet)
    for kind, entries in (("ability", draft.abilities), ("trait", draft.traits)):
        for name, entry in entries.items():
            text += table_text(("creature", draft.name, kind, name), entry)
    return text


def table_text(path: tuple[str, ...], table: Table) -> str:
    lines = [f"[{'.'.join(map(_key, path))}]"]
    for key, value in table.items():
        line = f"{_key(key)} = {_value(value)}"
        if len(line) > _WIDTH and isinstance(value, list):
            line = "\n".join([f"{_key(key)} = [", *(f"    {_value(v)}," for v in value), "]"])
        lines.append(line)
    return "\n".join(lines) + "\n"


def comment(text: str) -> str:
    return "# " + "".join(each if each.isprintable() else " " for each in text) + "\n"


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else json.dumps(key, ensure_ascii=False)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(k)} = {_value(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    if isinstance(value, str) and '"' in value and "'" not in value and value.isprintable():
        return f"'{value}'"
    return json.dumps(value, ensure_ascii=False)

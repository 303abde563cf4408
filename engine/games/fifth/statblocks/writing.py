"""Writes creatures as TOML for people to read. Every text goes through `spelt` or `_comment`."""

import textwrap

from engine.games.fifth.statblocks.draft import Draft
from engine.scenario.entries import Table
from engine.scenario.writing import one_to_a_line, spelt, spelt_key

_WIDTH = 120
_ORDER = (
    *("about", "type", "size", "tags", "defence", "hp", "speed", "level", "stats", "skills"),
    *("resist", "immune", "vulnerable", "legendary_uses", "routines", "abilities", "traits"),
)


def file_text(drafts: list[Draft]) -> str:
    resources = {name: each for draft in drafts for name, each in draft.resources.items()}
    texts = [_remarks(draft) + _creature_text(draft) for draft in drafts]
    texts += (_table_text(("resource", name), each) for name, each in resources.items())
    return "".join(f"\n{text}" for text in texts)


def _remarks(draft: Draft) -> str:
    texts = (
        f"line {each.line}: {f'not played ({each.missing}): ' if each.missing else ''}{each.text}"
        for each in draft.remarks
    )
    lines = (textwrap.wrap(text, _WIDTH - 2, subsequent_indent="    ") for text in texts)
    return "".join(_comment(line) for each in lines for line in each)


def _creature_text(draft: Draft) -> str:
    sheet: Table = {"replaces": True}
    sheet |= {key: draft.sheet[key] for key in _ORDER if key in draft.sheet} | draft.sheet
    sheet |= {"missing": draft.missing} if draft.missing else {}
    text = _table_text(("creature", draft.name), sheet)
    for kind, entries in (("ability", draft.abilities), ("trait", draft.traits)):
        for name, entry in entries.items():
            text += _table_text(("creature", draft.name, kind, name), entry)
    return text


def _table_text(path: tuple[str, ...], table: Table) -> str:
    lines = [f"[{spelt_key(path)}]"]
    for key, value in table.items():
        line = f"{spelt_key((key,))} = {spelt(value)}"
        if len(line) > _WIDTH and isinstance(value, list):
            line = f"{spelt_key((key,))} = {one_to_a_line(value)}"
        lines.append(line)
    return "\n".join(lines) + "\n"


def _comment(text: str) -> str:
    return "# " + "".join(each if each.isprintable() else " " for each in text) + "\n"

"""The rows of `turnwright library`: what each entry is, and what of it is not played."""

import re
from collections.abc import Iterator
from pathlib import Path

from engine.scenario.contents import Contents
from engine.scenario.entries import Table, as_list, table_at

LIBRARY = Path(__file__).parent / "library"
_SPELLS = LIBRARY / "spells"
SPELL_PATTERNS = {"spell", "cantrip", "reaction spell"}
_WEAPON_PATTERNS = {"melee", "ranged"}


def rows(contents: Contents) -> list[Table]:
    found = [creature_row(contents, name) for name in contents.names("creature")]
    for table in ("ability", "trait", "status"):
        names = (n for n in contents.names(table) if not contents.entry(table, n).get("pattern"))
        found += (_rule_row(contents, table, name) for name in names)
    by_name: dict[tuple[str, str], Table] = {}
    for row in found:
        # A spell may be an ability and a trait at once.
        first = by_name.setdefault((row["name"], row["kind"]), row)
        first["missing"] = list(dict.fromkeys(first["missing"] + row["missing"]))
    for row in _spells_not_played():
        by_name.setdefault((row["name"], row["kind"]), row)
    return list(by_name.values())


def creature_row(contents: Contents, name: str) -> Table:
    sheet = contents.entry("creature", name)
    about = table_at(sheet, "about")
    return {
        "name": name,
        "kind": about.get("kind", "creature"),
        "missing": contents.missing("creature", name),
        "no_bearing": as_list(about.get("no_bearing")),
        "type": sheet.get("type"),
        "ac": sheet.get("defence"),
        "hp": sheet.get("hp"),
        "cr": about.get("cr"),
        "xp": about.get("xp"),
        "table": "creature",
    }


def _rule_row(contents: Contents, table: str, name: str) -> Table:
    line = contents.line(table, name)
    parents = {each.get("like") for each in line}
    row: Table = {"name": name, "kind": table, "missing": contents.missing(table, name)}
    if parents & SPELL_PATTERNS:
        slots = (table_at(each, "with").get("slot") for each in line)
        row |= {"kind": "spell", "level": next(filter(None, slots), 0)}
    elif table == "ability" and parents & _WEAPON_PATTERNS:
        row["kind"] = "weapon"
    return row | {"table": table}


def _spells_not_played() -> Iterator[Table]:
    """A line of those files is a name, and perhaps a colon and the reason."""
    for file in sorted(_SPELLS.glob("not_played*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines():
            if found := re.fullmatch(r"([^#:]+)(?::(.*))?", line.strip()):
                name, why = found[1].strip().lower(), (found[2] or "").strip()
                missing = [f"not played: {why}" if why else "not played"]
                yield {"name": name, "kind": "spell", "missing": missing, "table": None}

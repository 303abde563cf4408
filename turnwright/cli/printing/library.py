"""Rows of a library as text."""

import shutil
from typing import Any

from turnwright.cli.output import heading, say, say_wrapped, show_table

Row = dict[str, Any]
_COLUMNS = {"type": "Type", "cr": "CR", "ac": "AC", "hp": "HP", "level": "Level"}


def show_rows(rows: list[Row]) -> None:
    keys = [key for key in _COLUMNS if any(row.get(key) is not None for row in rows)]
    show_table(
        ["Name", "Kind", *map(_COLUMNS.__getitem__, keys), "Not played"],
        ([r["name"], r["kind"], *map(r.get, keys), "; ".join(r["missing"])] for r in rows),
        width=shutil.get_terminal_size((120, 24)).columns,
    )


def show_search(rows: list[Row]) -> None:
    """Those with an `entry` are shown in full, and the others are then only named."""
    if not (exact := [row for row in rows if "entry" in row]):
        return show_rows(rows)
    for row in exact:
        facts = (f"{word} {row[key]}" for key, word in _COLUMNS.items() if row.get(key) is not None)
        heading(f"{row['name']} ({', '.join([row['kind'], *facts])})")
        say(f"{row['entry']}\n")
        say_wrapped(f"Not played: {'; '.join(row['missing']) or 'nothing'}.")
        if row.get("no_bearing"):
            say_wrapped(f"No bearing on a fight: {', '.join(row['no_bearing'])}.")
    if others := dict.fromkeys(row["name"] for row in rows if "entry" not in row):
        say()
        say_wrapped(f"Also found: {', '.join(others)}.")
    return None

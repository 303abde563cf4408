"""Recognises the header row, and finds each column in it."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from engine.records.spreadsheets.faults import UnreadableError
from engine.records.spreadsheets.limits import MAX_HEADER_LINE
from engine.records.table_logs.cell_table import Cell, CellRow
from engine.typed_text import quoted

REQUIRED = ("who", "action")
COLUMNS = (*REQUIRED, "target", "using", "to", "dice", "round", "modifier", "note", "result")
PLURALS = {f"{name}s": name for name in ("action", "target", "modifier", "note", "result")}
# Were a slip in one of these taken for an extra column, the log would quietly say something else.
GUARDED = ("target", "using", "dice", "result")
# A heading may carry a reminder, as in "To (x y)" or "Dice:".
DECORATION = re.compile(r"\([^()]*\)$|[:?*]$|^#")
NO_HEADER = (
    f"there is no header in the first {MAX_HEADER_LINE} lines. A table log needs a row that "
    "names its columns, at least 'who' and 'action': who,action,target,using,to,dice"
)


def heading(cell: Cell) -> str:
    name = DECORATION.sub("", cell).strip().casefold() if isinstance(cell, str) else ""
    return PLURALS.get(name, name)


def is_header(cells: Sequence[Cell]) -> bool:
    return {heading(cell) for cell in cells}.issuperset(REQUIRED)


def find_columns(header: CellRow) -> dict[str, int]:
    """The position of each known column. Others are for readings, or are the GM's own."""
    headings = [heading(cell) for cell in header.cells]
    extra = [name for name in headings if name not in COLUMNS]
    for name in COLUMNS:
        if headings.count(name) > 1:
            raise UnreadableError(f"two columns are called '{name}'. Rename one.", header.line)
    for name in GUARDED:
        if name not in headings and (near := get_close_matches(name, extra, n=1, cutoff=0.75)):
            raise UnreadableError(
                f"the column {quoted(near[0])} is unknown. Did you mean '{name}'? "
                "If not, give it a name less like that.",
                header.line,
            )
    return {name: headings.index(name) for name in COLUMNS if name in headings}

"""Finds the stat blocks among lines. Each is a name, a size and type, a head and entries."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from attrs import evolve, frozen

from engine.games.fifth.statblocks.pages import is_of_the_page, page_lines
from engine.games.fifth.statblocks.passages import (
    LABEL,
    Passage,
    entries_in,
    fields_in,
    one_entry_each,
)
from engine.games.fifth.statblocks.tidying import Line
from engine.games.fifth.statblocks.words import SIZE

_KIND = re.compile(rf"{SIZE}\b(?! or smaller)[^.]{{0,150}}\.?", re.IGNORECASE)
_ALIGNMENT = re.compile(r"(?i)[a-z ,()%0-9-]{0,60}(?:good|evil|neutral|aligned|alignment)\)?")
_NEXT_FIELD = re.compile(r"[,;]? (?=(?:Hit Points|HP|Speed):? [0-9])")
# How many lines may stand between the size, the AC and the HP.
_NEAR = 4


@frozen
class Block:
    name: Line
    # Its size and type.
    kind: Line | None
    fields: list[Passage]
    entries: list[Passage]
    # Headers, footers and page numbers.
    skipped: list[Line]


def find_blocks(lines: list[Line]) -> tuple[list[Block], list[Line]]:
    """Also the lines before the first."""
    lines = [part for line in one_entry_each(lines) for part in _one_field_each(line)]
    skipped = [line for line in lines if is_of_the_page(line)]
    lines = [line for line in lines if not is_of_the_page(line)]
    starts = list(_starts(lines))
    ends = [*(start for start, _ in starts[1:]), len(lines)]
    blocks = [
        _block(lines[start:end], has_kind=has_kind)
        for (start, has_kind), end in zip(starts, ends, strict=False)
    ]
    firsts = [block.name.number for block in blocks]
    for line in skipped if blocks else ():
        blocks[max(bisect_right(firsts, line.number) - 1, 0)].skipped.append(line)
    return blocks, lines[: starts[0][0]] if starts else lines


def _one_field_each(line: Line) -> list[Line]:
    parts = _NEXT_FIELD.split(line.text, 2) if _vital(line) else []
    return [evolve(line, text=each) for each in parts if each] or [line]


def _vital(line: Line) -> str | None:
    """Whether it gives the "ac" or the "hp", and does not merely start with those words."""
    label = LABEL.match(line.text)
    if not label or label.lastgroup not in ("ac", "hp") or label[0].endswith((".", ". ")):
        return None
    rest = line.text[label.end() :]
    return label.lastgroup if not rest or rest[0].isdecimal() else None


def _starts(lines: list[Line]) -> Iterator[tuple[int, bool]]:
    """Where each name is, and whether a size follows it. Without one, it takes both AC and HP."""
    vitals, earliest = [_vital(line) for line in lines], 0
    for place, vital in enumerate(vitals):
        if not vital or place < earliest + 1 or any(vitals[max(place - _NEAR, 0) : place]):
            continue
        before = range(place - 1, max(place - _NEAR, earliest), -1)
        kind = next((each for each in before if _KIND.fullmatch(lines[each].text)), None)
        if kind is not None or {"ac", "hp"} <= set(vitals[place : place + _NEAR + 1]):
            yield (kind or place) - 1, kind is not None
            earliest = place + 1


def _block(lines: list[Line], *, has_kind: bool) -> Block:
    rest = lines[1 + has_kind :]
    if _ALIGNMENT.fullmatch(rest[0].text):
        rest = rest[1:]
    skipped = page_lines(rest, head=len(rest) - len(fields_in(rest)[1]))
    left_out = set(skipped)
    fields, rest = fields_in([line for line in rest if line not in left_out])
    return Block(lines[0], lines[1] if has_kind else None, fields, entries_in(rest), skipped)

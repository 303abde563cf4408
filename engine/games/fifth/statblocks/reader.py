"""From the text of stat blocks to a rule file, and to a row for each creature."""

import re
import tomllib

from engine.games.fifth.listing import creature_row
from engine.games.fifth.statblocks.blocks import Block, find_blocks
from engine.games.fifth.statblocks.creatures import read_creature
from engine.games.fifth.statblocks.draft import Draft
from engine.games.fifth.statblocks.head import HeadError
from engine.games.fifth.statblocks.tidying import Line, tidy
from engine.games.fifth.statblocks.writing import file_text
from engine.scenario.contents import Contents, LibraryEntries
from engine.scenario.entries import Table
from events.errors import TurnwrightError

MOST_BLOCKS = 400
MOST_ENTRIES = 100
# It leaves room for an ability's name, to which the creature's is added.
LONGEST_NAME = 45


def read_stat_blocks(text: str, source: str, library: LibraryEntries) -> tuple[str, list[Table]]:
    """A row is the library's, with its `line` and with `remarks` on what was not read."""
    blocks, before = find_blocks(tidy(text))
    if not blocks:
        raise TurnwrightError(
            f"{source}: there is no stat block here. One starts with its name on a line, then its "
            'size and type, as "Small humanoid", and then lines for its Armor Class and Hit Points.'
        )
    if len(blocks) > MOST_BLOCKS:
        raise TurnwrightError(
            f"{source}: it has {len(blocks):,} stat blocks, and the limit is {MOST_BLOCKS}. "
            "Split it."
        )
    drafts = _drafts(blocks, source, Contents(library))
    _pass_over(drafts[0], before)
    toml = file_text(drafts)
    contents = Contents(library, tomllib.loads(toml))
    return toml, [_row(contents, draft) for draft in drafts]


def _drafts(blocks: list[Block], source: str, library: Contents) -> list[Draft]:
    drafts: dict[str, Draft] = {}
    faults = []
    for block in blocks:
        printed, line = block.name.text, block.name.number
        try:
            if len(block.entries) + len(block.fields) > MOST_ENTRIES:
                raise HeadError(line, f"has more than {MOST_ENTRIES} entries")
            name = _name(block.name, drafts)
            drafts[name] = draft = read_creature(block, name, library)
        except HeadError as error:
            faults.append(f"{source}, line {error.line}: '{printed[:60]}' {error.cause}.")
            continue
        if name != printed.lower():
            draft.doubt(line, f"It goes by the name '{name}'.")
            draft.remarks.sort(key=lambda each: each.line)
    if faults:
        raise TurnwrightError("\n".join(faults))
    return list(drafts.values())


def _name(line: Line, taken: dict[str, Draft]) -> str:
    """Without the signs that mean something in the name of an ability."""
    name = " ".join(re.sub(r"[(){}/+\\]", " ", line.text.lower()).split())[:LONGEST_NAME].strip()
    if not re.search(r"\w", name):
        raise HeadError(line.number, "is no name. Put the creature's on the line above its size")
    numbered = (f"{name[: LONGEST_NAME - 4].strip()} {n}" for n in range(2, MOST_BLOCKS + 2))
    return next(each for each in (name, *numbered) if each not in taken)


def _pass_over(draft: Draft, lines: list[Line]) -> None:
    if lines:
        extent = f", down to line {lines[-1].number}" if len(lines) > 1 else ""
        draft.doubt(lines[0].number, f"Passed over{extent}, as no stat block: {lines[0].text}")
        draft.remarks.sort(key=lambda each: each.line)


def _row(contents: Contents, draft: Draft) -> Table:
    row = creature_row(contents, draft.name)
    del row["table"]
    remarks = [
        {"line": r.line, "missing": r.missing or None, "text": r.text} for r in draft.remarks
    ]
    return row | {"line": draft.line, "remarks": remarks}

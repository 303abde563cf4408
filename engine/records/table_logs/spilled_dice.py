"""Dice typed as 6,5,2 with no quotes spill into several cells. This gathers or refuses them."""

import re
from itertools import takewhile

from engine.records.spreadsheets.faults import UnreadableError
from engine.records.table_logs.cell_table import Cell, CellRow, CellTable
from engine.records.table_logs.cells import RESULT
from engine.typed_text import quoted

# What lies between two commas of such dice: one face, or the end of a roll and the next's start.
PIECE = re.compile(r"[0-9]{1,2}|[0-9]{0,2}(?: ?/ ?[0-9]{0,2})++")
OPEN_BRACKET = re.compile(r"[(\[{][0-9 ]*$")


class SpilledDice:
    def __init__(self, table: CellTable, columns: dict[str, int]) -> None:
        self._header = table.header
        self._delimiter = table.delimiter
        self._dice = columns.get("dice")
        self._note = columns.get("note")
        self._result = columns.get("result")
        # A spreadsheet gives all rows the same width, and quotes the cells that need it.
        self._typed_by_hand = any(
            len(record.cells) != len(table.header.cells) for record in table.records
        )

    def gather(self, record: CellRow) -> CellRow:
        """The record with its dice in one cell, and nothing astray past the last column."""
        if self._dice is not None:
            record = self._gather_dice(self._close_bracket(record, self._dice), self._dice)
        if self._result is not None and self._typed_by_hand and self._delimiter:
            self._check_results(record, self._result)
        if stray := [cell for cell in record.cells[len(self._header.cells) :] if cell]:
            raise UnreadableError(
                f"the row has more cells than the header, from {quoted(str(stray[0]))} on. Write "
                "dice and positions with spaces, join names with +, and put double quotes round "
                f"a cell that holds {self._delimiter!r}.",
                record.line,
            )
        return record

    def _close_bracket(self, record: CellRow, column: int) -> CellRow:
        """Brackets show where such dice end, in whichever column they are."""
        if self._delimiter and OPEN_BRACKET.search(str(record.cell(column))):
            for end in range(column + 2, len(record.cells) + 1):
                dice = " ".join(map(str, record.cells[column:end]))
                if not OPEN_BRACKET.search(dice):
                    return CellRow(record.line, [*record.cells[:column], dice, *record.cells[end:]])
        return record

    def _gather_dice(self, record: CellRow, column: int) -> CellRow:
        first, after = record.cell(column), column + 1
        if not _is_piece(record.cell(after)):
            return record
        if self._header.cell(after):
            doubtful = self._typed_by_hand or after == self._note
            if doubtful and self._delimiter == "," and _is_piece(first):
                raise self._ambiguous(record, column)
            return record
        unnamed = takewhile(lambda at: not self._header.cell(at), range(after, len(record.cells)))
        pieces = list(takewhile(_is_piece, map(record.cell, unnamed)))
        if not _is_piece(first) or any(self._header.cells[after:]):
            raise self._ambiguous(record, column)
        dice = " ".join(map(str, [first, *pieces]))
        rest = record.cells[after + len(pieces) :]
        return CellRow(record.line, [*record.cells[:column], dice, *[""] * len(pieces), *rest])

    def _check_results(self, record: CellRow, column: int) -> None:
        following = record.cell(column + 1)
        if record.cell(column) and isinstance(following, str) and RESULT.fullmatch(following):
            raise UnreadableError(
                f"{quoted(following)} has spilled into the next cell. "
                "Put spaces between results: damage=7 Orc.hp=3.",
                record.line,
                "result",
            )

    def _ambiguous(self, record: CellRow, column: int) -> UnreadableError:
        return UnreadableError(
            f"it is not clear whether {quoted(str(record.cell(column + 1)))}, in the next cell, "
            "belongs to the dice. If so, write all the dice in one cell, with spaces: 6 5 2. "
            "If not, move the dice to the last column.",
            record.line,
            "dice",
        )


def _is_piece(cell: Cell) -> bool:
    return isinstance(cell, str) and PIECE.fullmatch(cell) is not None

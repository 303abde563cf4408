"""Cuts the lines of a CSV file into cells, whatever its delimiter."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from engine.records.spreadsheets.faults import UnreadableError
from engine.records.spreadsheets.limits import MAX_CELL_LENGTH

DELIMITERS = ",;\t|"
OPEN_QUOTE = 'a cell starts with a quote (") that is not closed at its end. Close or remove it.'


class CsvRow(NamedTuple):
    line: int
    cells: list[str]
    has_line_end: bool


def splits_of(line: str) -> Iterator[tuple[str, list[str]]]:
    """The cells that the line has under each delimiter that is in it."""
    line = line[:MAX_CELL_LENGTH].strip("\r\n")
    for delimiter in DELIMITERS:
        if delimiter in line:
            yield delimiter, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def csv_rows(lines: Iterable[str], delimiter: str, line: int) -> Iterator[CsvRow]:
    """`line` is the number of the first."""
    source: list[str] = []

    def noted() -> Iterator[str]:
        # The added line makes a quote left open on the last line run on, like any other.
        for text in chain(lines, ["\n"]):
            source.append(text.rstrip("\r\n") + "\n" if text[-1] in "\r\n" else text)
            if len(source) > MAX_CELL_LENGTH:
                raise csv.Error
            yield source[-1]

    try:
        for cells in csv.reader(noted(), delimiter=delimiter, skipinitialspace=True):
            if len(source) > 1:
                _check_quotes("".join(source), delimiter, line)
            yield CsvRow(line, cells, source[-1].endswith("\n"))
            line += len(source)
            source.clear()
    except csv.Error:
        too_long = f"a cell is longer than {MAX_CELL_LENGTH:,} characters"
        raise UnreadableError(f"{too_long}, or {OPEN_QUOTE}", line) from None


def _check_quotes(source: str, delimiter: str, line: int) -> None:
    """Refuse a record of several lines in which a stray quote has swallowed the rows below."""
    ends = re.escape(delimiter)
    cell = rf'(?> *+"(?:[^"]|"")*+" *+|(?! *")[^{ends}\n]*+)'
    if not re.fullmatch(rf"{cell}(?:{ends}{cell})*+\n*", source):
        raise UnreadableError(OPEN_QUOTE, line)

"""From a sheet's rows to messages, each with its evening and an id."""

import re
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime, timedelta
from itertools import chain, islice
from pathlib import Path

from attrs import define, field

from engine.records.dates import clock_in, date_in, without_clock
from engine.records.files.text import TextFile, ascii_of, fingerprint, gathered
from engine.records.messages import ContentIds, Message, Record
from engine.records.roll_sheets import values
from engine.records.roll_sheets.columns import Columns, find_columns
from engine.records.roll_sheets.headings import Role, is_header, is_table_log, roles_in
from engine.records.roll_sheets.rolls import Cells, read_row
from engine.records.roll_sheets.sheets import Row, Sheet, sheets_in, tidy_splits_of
from engine.records.spreadsheets.faults import UnreadableError
from engine.records.spreadsheets.limits import MAX_HEADER_LINE
from engine.records.spreadsheets.xlsx_files import OLD_OFFICE_MARK, ZIP_MARK
from engine.typed_text import quoted
from events.errors import TurnwrightError
from events.kinds.records import RoundSeen

# The rows by which an unclear heading is judged.
_SAMPLE = 2_000
# A clock that falls back further than this has passed midnight.
_NIGHT = timedelta(hours=16)
_SUMMARY = re.compile(r"(?:(?:grand |sub)?totals?|sum|average|avg|mean)\W*|# .*", re.I)
# What tells one roll from another. A remark or a damage that is added later changes no id.
_IDENTIFYING: tuple[Role, ...] = ("who", "type", "natural", "total", "size")
_NAMES: tuple[Role, ...] = ("who", "session", "type")

NO_NAME = "a row that does not say whose roll it is"
NOT_A_ROLL = "a heading, or a summary of other rows"
SPILLED = "a row with more cells than the header, so that they may be in the wrong columns"
RESPELLED = (
    "Names that differ only in letter case, an apostrophe's shape or a final full stop were read "
    "as the first of them."
)
UNCLEAR_DATES = (
    "Some dates could not be read, or could have the day or the month first. They name their "
    "evenings as they are written. Write them as 2024-01-31 to give the rolls their times."
)


def recognises(opening: bytes) -> bool:
    """Also true of what is nearly a roll sheet, so that `read` can say what is amiss."""
    if opening.startswith((ZIP_MARK, OLD_OFFICE_MARK)):
        return True
    # The headings that are known are all ASCII.
    lines = ascii_of(opening).splitlines()[:MAX_HEADER_LINE]
    rows = (cells for line in lines for _, cells in tidy_splits_of(line.decode("ascii", "ignore")))
    return any(is_header(row) or is_table_log(row) or len(roles_in(row)) > 1 for row in rows)


def read(path: Path, name: str) -> Record:
    file = TextFile(path, name)
    reader = _Reader()
    try:
        with closing(sheets_in(file)) as sheets:
            messages = gathered(chain.from_iterable(map(reader.messages, sheets)), name)
        if not messages:
            raise UnreadableError("there is a header, but no roll below it.")
    except UnreadableError as fault:
        raise TurnwrightError("\n".join([f"{name}{fault}", *file.notes])) from None
    return Record(
        format="roll-sheet",
        messages=messages,
        has_unique_ids=all(message.time for message in messages if message.seen),
        is_typed=True,
        notes=tuple(dict.fromkeys([*file.notes, *reader.notes])),
    )


@define
class _Reader:
    notes: list[str] = field(factory=list)
    _spellings: dict[tuple[Role, str], str] = field(factory=dict)
    _ids: ContentIds = field(factory=ContentIds)
    # The latest time that has been read under each date.
    _latest: dict[date, datetime] = field(factory=dict)

    def messages(self, sheet: Sheet) -> Iterator[Message]:
        sample = list(islice(sheet.rows, _SAMPLE))
        columns = find_columns(sheet.header, sample)
        self.notes += columns.notes()
        # People write these once, and leave the cells below empty.
        above: dict[Role, str] = {"session": "", "date": ""}
        round_before = None
        for row in chain(sample, sheet.rows):
            where = f"line {row.line}"
            where = f"sheet {quoted(sheet.title)}, {where}" if sheet.title else where
            cells = columns.cells_of(row)
            unfit = _unfit(row, cells, columns)
            if unfit in (None, NO_NAME):
                self._respell(cells)
                given = {role: cells.get(role, "") for role in above}
                above |= {r: c for r, c in given.items() if c and not (unfit and _is_remark(c))}
            evening, time = self._when(cells, above, columns)
            identifier = self._ids.of(_identity(cells, above))
            seen, skipped = ([], unfit) if unfit else read_row(cells, columns)
            if seen:
                number = values.number_in(cells.get("round", ""))
                if number and number > 0 and (evening, number) != round_before:
                    seen, round_before = [RoundSeen(round=number), *seen], (evening, number)
            yield Message(
                id=identifier,
                where=where,
                time=time,
                evening=evening or sheet.title,
                secret=values.is_marked(cells.get("secret", "")),
                seen=tuple(seen),
                skipped=skipped,
            )

    def _respell(self, cells: dict[Role, str]) -> None:
        for role in _NAMES:
            if name := cells.get(role):
                cells[role] = self._spellings.setdefault((role, values.folded(name)), name)
                if cells[role] != name and RESPELLED not in self.notes:
                    self.notes.append(RESPELLED)

    def _past_midnight(self, time: datetime) -> datetime:
        """People leave an evening's date as it is when the clock starts again."""
        day = time.date()
        if self._latest.get(day, time) - time > _NIGHT and day < date.max:
            time += timedelta(days=1)
        self._latest[day] = time
        return time

    def _when(
        self, cells: Cells, above: Cells, columns: Columns
    ) -> tuple[str | None, datetime | None]:
        """A time with no date may be a place in a recording, so it gives no time of day."""
        session, written, timed = above["session"], above["date"], cells.get("time", "")
        day = date_in(written or timed, columns.day_first)
        clock = clock_in(timed) or clock_in(cells.get("date", ""))
        time = self._past_midnight(datetime.combine(day, clock)) if day and clock else None
        if written and not day and UNCLEAR_DATES not in self.notes:
            self.notes.append(UNCLEAR_DATES)
        if session:
            number = values.number_in(session)
            return (session if number is None else f"Session {number}"), time
        # With times, gaps divide the evenings, so that one may run past midnight.
        if time:
            return None, time
        return (day.isoformat() if day else without_clock(written) or None), None


def _unfit(row: Row, cells: Cells, columns: Columns) -> str | None:
    header = columns.header.cells
    if values.is_blank(cells["who"]):
        return NO_NAME
    if cells["who"] == header[columns.places["who"]] or _SUMMARY.fullmatch(cells["who"]):
        return NOT_A_ROLL
    last_read = max(place for role, place in columns.places.items() if role != "notes")
    if any(row.cells[len(header) :]) and last_read == len(header) - 1:
        return SPILLED
    return None


def _is_remark(cell: str) -> bool:
    """A row with no roll may head an evening, and then is short or has a number."""
    return values.name_in(cell) is None and not re.search("[0-9]", cell)


def _identity(cells: Cells, above: Cells) -> str:
    """The same in a CSV file and a workbook, whatever the order of their columns.

    Later rows may change whether 1/2 is in January, and whether "Roll" holds faces or totals.
    """
    texts = filter(None, (cells.get(role) for role in _IDENTIFYING))
    written, timed = above["date"], cells.get("time", "")
    parts = [
        text if (number := values.number_in(text)) is None else number
        for text in (above["session"], *texts)
    ]
    day = date_in(written or timed, True) or date_in(written or timed, False)
    when = (day.year, *sorted((day.month, day.day))) if day else without_clock(written)
    clock = clock_in(timed) or clock_in(cells.get("date", "")) or ("" if day else timed)
    return fingerprint(f"{when}\n{clock}\n{parts}")

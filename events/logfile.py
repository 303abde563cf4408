"""A session as one self-contained JSON Lines file. docs/formats/log.md describes it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from attrs import evolve, frozen

from events import loglines
from events.errors import LogError
from events.log import Log, block_ends, block_opened, record_lines
from events.loglines import CHECK_BYTES, UNREADABLE, checked, is_whole
from events.text import noting

FILE_VERSION = 1
MAX_FAULTS = 100

_HEADER_OPENING = b'{"turnwright":'
_VIEW_OPENING = b'{"turnwright_view":'
_CHECK = re.compile(rb',"check":"[0-9a-f]{8}"\}')
_PLACE = re.compile(rb'\{"seq":(\d{1,9}),(?:"round":-?\d+,"turn":-?\d+,)?(?="kind":")')
_LINK = re.compile(rb',"link":"[0-9a-f]{32}"')
_LINK_BYTES = len(b',"link":""') + 32


class FileFault(NamedTuple):
    """Damage at a line of the file, counted from 1, where the event `seq` is or belongs."""

    line: int
    seq: int
    message: str


@frozen
class LogFile:
    """What a file holds. `log` is its good part: the events before the first fault or the cut."""

    log: Log
    about: dict[str, Any]
    faults: list[FileFault]
    # Where the file stops short of its last event, if it does.
    warning: FileFault | None
    # What to say if it was not read as UTF-8.
    notes: tuple[str, ...] = ()

    @property
    def complete(self) -> bool:
        """Whether `log` is the whole of the session, exactly as it was exported."""
        return not self.faults and not self.warning


class _Opening(msgspec.Struct):
    turnwright: int
    events: int
    receipt: str
    about: dict[str, Any]
    header: msgspec.Raw


class _Version(msgspec.Struct):
    turnwright: int


class _Row(NamedTuple):
    """A line that is not blank. `event` is None if it fails its check."""

    line: int
    text: bytes
    seq: int = -1
    event: bytes | None = None


def export_log(log: Log, about: dict[str, Any] | None = None) -> bytes:
    """`about` is free JSON that travels with the log, such as the scenario's name."""
    header = msgspec.Raw(log.header_line)
    opening = _Opening(FILE_VERSION, len(log.lines), log.receipt, about or {}, header)
    return loglines.joined([checked(msgspec.json.encode(opening)[:-1]), *_event_lines(log)])


def _event_lines(log: Log) -> Iterator[bytes]:
    ends = block_ends(log.blocks, len(log.lines))
    for number, (block, end, link) in enumerate(zip(log.blocks, ends, log.links, strict=True)):
        for seq in range(block.first, end):
            # The event that opens a turn has `round` and `turn` among its own fields.
            opens = number and seq == block.first
            place = b"" if opens else b'"round":%d,"turn":%d,' % (block.round, block.turn)
            closing = b',"link":"%b"' % link.hex().encode() if seq == end - 1 else b""
            yield checked(b'{"seq":%d,%b%b%b' % (seq, place, log.lines[seq][1:-1], closing))


def read_log(path: Path) -> LogFile:
    try:
        loglines.require_size(path.stat().st_size, str(path))
        with path.open("rb") as file:
            # A pipe has no size to go by.
            data = file.read(-1 if path.is_file() else loglines.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise LogError(f"Cannot read {path}: {error.strerror}.") from None
    return parse_log(data, str(path))


def parse_log(data: bytes, name: str = "the file") -> LogFile:
    """Damage is reported in the result. What is not a log at all, or is too large, is an error."""
    data, notes = loglines.as_utf8(data, name)
    with noting(notes):
        rows = (_row(*line) for line in loglines.numbered_lines(data, name))
        return evolve(_parse(rows, name), notes=notes)


def _parse(unread: Iterator[_Row], name: str) -> LogFile:
    rows = list(islice(unread, 3))  # Enough to turn away what is not a log.
    if rows and (problem := _header_problem(rows)):
        return LogFile(record_lines(b"{}", []), {}, [FileFault(rows[0].line, 0, problem)], None)
    opening = _read_opening(rows[0].text if rows else b"", name)

    rows.extend(unread)
    body, end = rows[1:], rows[-1].line + 1
    if body and not _has_check(body[-1].text):
        end = body.pop().line
    faults, reached = _misplaced(body, opening.events)
    warning = None
    if reached < opening.events:
        message = f"the file is cut short: it stops after {reached} of {opening.events} events"
        warning = FileFault(end, reached, message)
    elif end == rows[-1].line:
        faults.append(FileFault(end, reached, "this line comes after the log's last event"))

    first_bad = min(faults).line if faults else end
    good = [row for row in body if row.line < first_bad]
    log, unchained = _chained(opening, good, rows[0].line)
    return LogFile(log, opening.about, sorted(faults + unchained)[:MAX_FAULTS], warning)


def _row(line: int, text: bytes) -> _Row:
    try:
        value = msgspec.json.decode(text)
        if not is_whole(text):
            # A JSON tool may have changed nothing but spaces and escapes.
            text = msgspec.json.encode(value)
    except UNREADABLE:
        return _Row(line, text)
    place = _PLACE.match(text)
    if not place or not is_whole(text):
        return _Row(line, text)
    fields = text[place.end() : -CHECK_BYTES]
    if _has_link(fields):
        fields = fields[:-_LINK_BYTES]
    seq, event = int(place[1]), b"{%b}" % fields
    try:
        block_opened(seq, event)
    except LogError:
        return _Row(line, text)
    return _Row(line, text, seq, event)


def _has_check(text: bytes) -> bool:
    return bool(_CHECK.fullmatch(text[-CHECK_BYTES:]))


def _has_link(fields: bytes) -> bool:
    return bool(_LINK.fullmatch(fields[-_LINK_BYTES:]))


def _header_problem(rows: Sequence[_Row]) -> str | None:
    is_a_log = rows[0].text.startswith(_HEADER_OPENING) or any(row.event for row in rows[1:3])
    if is_a_log and not is_whole(rows[0].text):
        return "the header line has been changed or cut short"
    return "the header line is missing from the top of the file" if rows[0].event else None


def _read_opening(text: bytes, name: str) -> _Opening:
    if text.startswith(_VIEW_OPENING):
        raise LogError(
            f"{name} is one character's view of a session. It holds no seed and no hidden "
            "values, so it cannot be verified or imported. Export the session without --as."
        )
    if not text.startswith(_HEADER_OPENING):
        raise LogError(f"{name} is not a session's log. 'turnwright export' writes those.")
    try:
        version = msgspec.json.decode(text, type=_Version).turnwright
        if version > FILE_VERSION:
            raise LogError(
                f"{name} has format {version}, and this Turnwright reads up to {FILE_VERSION}. "
                "Install a newer Turnwright."
            )
        return msgspec.json.decode(text, type=_Opening)
    except UNREADABLE as error:
        raise LogError(f"{name}: the header line cannot be read: {error}") from None


def _misplaced(rows: Sequence[_Row], events: int) -> tuple[list[FileFault], int]:
    """Lines that are changed, repeated, missing or out of order; and how far the events reach."""
    faults = []
    sound = {row.seq for row in rows if row.event}
    lines: dict[int, int] = {}
    following = 0
    for line, _, seq, event in rows:
        if event is None:
            faults.append(FileFault(line, following, "this line has been changed"))
            if following not in sound and following < events:
                lines.setdefault(following, line)
                following += 1
        elif seq >= events:
            faults.append(FileFault(line, seq, "this line comes after the log's last event"))
        elif seq in lines:
            faults.append(FileFault(line, seq, f"event {seq} is repeated from line {lines[seq]}"))
        else:
            lines[seq], following = line, seq + 1

    following = 0
    for (seq, line), due in zip(lines.items(), sorted(lines), strict=True):
        if due > following:
            gap = f"events {following} to {due - 1} are"
            gap = f"event {following} is" if due == following + 1 else gap
            faults.append(FileFault(line, following, f"{gap} missing before this line"))
        if seq != due:
            faults.append(FileFault(line, due, f"event {seq} stands where event {due} belongs"))
        following = due + 1
    return faults, following


def _chained(
    opening: _Opening, rows: Sequence[_Row], header_at: int
) -> tuple[Log, list[FileFault]]:
    """Lines that pass their own checks must also be those that exporting them again would give."""
    header_line = bytes(opening.header)
    log = record_lines(header_line, [row.event or b"" for row in rows])
    is_all = len(rows) == opening.events
    for row, again in zip(rows, _event_lines(log), strict=True):
        if row.text == again:
            continue
        if row.text.partition(b'"kind"')[0] != again.partition(b'"kind"')[0]:
            first, message = row.seq, "this line gives the wrong round or turn"
        elif row is rows[-1] and not is_all and not _has_link(row.text[:-CHECK_BYTES]):
            break  # The good part ends inside a block, before that block's link.
        else:
            first = max(block.first for block in log.blocks if block.first <= row.seq)
            message = f"events {first} to {row.seq} do not match their link in the hash chain"
        fault = FileFault(rows[first].line, first, message)
        return record_lines(header_line, log.lines[:first]), [fault]
    if is_all and log.receipt != opening.receipt:
        return log, [FileFault(header_at, 0, "the header's receipt is not that of the events")]
    return log, []

"""Divides the file into its sessions and their lines.

It is read as lines and not as HTML, since only the place of a formula, after the closing tag,
tells a roll from talk, and since markup in a name must stay the text that it is.
"""

import html
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from engine.records.fantasy_grounds.table import Shown, Table
from engine.records.files.text import Piece, TextFile, ascii_of, fingerprint, gathered
from engine.records.messages import TALK, ContentIds, Message, Record
from events.errors import TurnwrightError

_MARK = re.compile(
    rb"<b>(?:Chat log|Session) started at [0-9]"
    rb'|^<font color="##?[0-9a-f]{6,8}">.{0,2000}</font>(?: \[.{0,200}\])?<br ?/>',
    re.IGNORECASE | re.MULTILINE,
)
_DIVIDER = re.compile(r"(?<=<br />)|(?<=<br/>)|(?<=<br>)|^(?=<font |<a name=)", re.I | re.MULTILINE)
_END = re.compile(r"<br ?/?>$", re.IGNORECASE)
_LINE = re.compile(
    r"<font\b[^<>]*>(?P<text>.*)</font>\s*(?:\[(?P<roll>[^<]{0,2000})\])?", re.I | re.DOTALL
)
_HEADING = re.compile(
    r"(?:<a name=[^<>]*>)?<b>(?:Chat log|Session) started at (?P<when>[^<>]{0,40})</b>"
)
_TIME_FORMS = ("%Y-%m-%d / %H:%M", "%Y-%m-%d / %H:%M:%S", "%d.%m.%Y / %H:%M:%S", "%d.%m.%Y / %H:%M")
# What a browser puts round the log, if it is saved from there.
_WRAPPING = re.compile(r"^(?:\s*<(?:/?(?:html|head|body|a(?=>))|meta|!doctype|!--)[^<>]*>)+", re.I)
_LINK = re.compile(r"<a href=[^<>]*>[^<>]*</a>")
# Python refuses to read a number of thousands of digits.
_ENDLESS_ENTITY = re.compile(r"&#[0-9]{10,}")

HEADING = "the heading of a session"
BROKEN = "a line that is not as Fantasy Grounds writes them"
NOTES = (
    "Fantasy Grounds writes only totals. A lone die's face is its total less the modifier; the "
    "faces of several dice in one total are unknown.",
    "Fantasy Grounds marks rolls in the dice tower. Other rolls that the GM hid may look like open "
    "ones in its log.",
)


def recognises(opening: bytes) -> bool:
    return _MARK.search(ascii_of(opening)) is not None


def read(path: Path, name: str) -> Record:
    file = TextFile(path, name)
    messages = gathered(_messages(file), name)
    if all(message.skipped == BROKEN for message in messages):
        raise TurnwrightError(f"{name}: there is no line of a Fantasy Grounds chat log here.")
    return Record(
        format="fantasy-grounds",
        messages=messages,
        # Only a session's time sets one table's "[ROUND 2]" apart from another's.
        has_unique_ids=all(message.evening for message in messages if message.seen),
        notes=(*file.notes, *NOTES),
    )


def _messages(file: TextFile) -> Iterator[Message]:
    ids, table, evening = ContentIds(), Table(), None
    for line, source, _ in _lines(file):
        time = None
        if heading := _HEADING.fullmatch(source):
            time, table, shown = _time(heading["when"]), Table(), Shown(skipped=HEADING)
            evening = f"{time:%Y-%m-%d %H:%M}" if time else heading["when"]
            source = ""
        elif found := _LINE.fullmatch(source):
            text, roll = _plain(found["text"]), found["roll"] and _plain(found["roll"])
            shown, source = table.read(text, roll), f"{text}\n{roll}"
        else:
            shown = Shown(skipped=TALK if _LINK.fullmatch(source) else BROKEN)
        yield Message(
            id=ids.of(evening, fingerprint(source)),
            where=f"line {line}",
            time=time,
            evening=evening,
            secret=shown.secret,
            seen=shown.seen,
            skipped=shown.skipped,
        )


def _lines(file: TextFile) -> Iterator[Piece]:
    for line, text, is_last in file.pieces(_DIVIDER, file.blocks()):
        line += text.count("\n", 0, len(text) - len(text.lstrip()))
        source = _WRAPPING.sub("", text).strip()
        if is_last and source and not (_END.search(source) or _HEADING.fullmatch(source)):
            raise file.fault(
                line,
                "the file is cut off in the middle of this line. Close Fantasy Grounds and copy "
                "chatlog.html again, or delete the line.",
            )
        if source := _END.sub("", source).strip():
            yield Piece(line, source)


def _plain(source: str) -> str:
    return " ".join(html.unescape(_ENDLESS_ENTITY.sub("", source)).split())


def _time(text: str) -> datetime | None:
    for form in _TIME_FORMS:
        try:
            return datetime.strptime(text.strip(), form)
        except ValueError:
            continue
    return None

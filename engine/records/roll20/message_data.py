"""Reads `msgdata`: base64 of a JSON list of pages, each of which maps ids to messages."""

import binascii
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from attrs import define

from engine.records import limits
from engine.records.dates import from_milliseconds
from engine.records.files.text import Piece, TextFile
from engine.records.messages import NO_NAME, TALK, Message
from engine.records.roll20.data_rolls import rolls_in
from engine.records.roll20.throws import UNREADABLE, UnreadableRollError

_STRING = rb'"(?:[^"\\]++|\\.)*+"'
_TO_BRACE = re.compile(rb'(?:[^"{}]++|' + _STRING + rb")*+([{}])", re.DOTALL)
_BETWEEN_PAGES = re.compile(rb"(?:[\s\[\],]|null)*+")
_KEY = re.compile(rb'\s*+,?\s*+"([\x20\x21\x23-\x7e]{1,200})"\s*+:\s*+')
# Line ends within the base64 text, as they are or as a script escapes them.
_BREAKS = re.compile(r"\\[nr]|[\s\\]")
_SECRET_TYPES = re.compile("gm|whisper|secret|hidden")
# A smaller `.priority` is no time in milliseconds.
_YEAR_2001 = 10**12

BROKEN = "a message that is not as Roll20 writes them"
NEWER_SHEET = "a card from a sheet whose dice are not in the log's usual form"


class _DamagedError(Exception):
    """Its message is the cause."""


def read_message_data(pieces: Iterable[Piece], file: TextFile) -> Iterator[Message]:
    splitter, text, number = _Splitter(), "", 0
    for piece in pieces:
        text += piece.text
        # An escape may lie across two pieces.
        held = "\\" if text.endswith("\\") and not piece.is_last else ""
        text = _BREAKS.sub("", text)
        end = len(text) if piece.is_last else len(text) // 4 * 4
        try:
            for key, source in splitter.feed(_unpacked(text[:end])):
                number += 1
                yield _message(key, source, f"message {number}")
            if piece.is_last:
                splitter.close()
        except _DamagedError as error:
            raise file.fault(
                piece.line,
                f"the page's messages (msgdata) cannot be read past the first {number:,}: {error}. "
                "Save the chat archive again.",
            ) from None
        text = text[end:] + held


def _unpacked(text: str) -> bytes:
    try:
        return binascii.a2b_base64(text, strict_mode=True)
    except ValueError:
        raise _DamagedError("their base64 text is cut or damaged") from None


@define
class _Splitter:
    """Cuts the JSON into its messages, since one page may hold a whole campaign."""

    _rest: bytes = b""
    _in_page: bool = False
    _has_pages: bool = False

    def feed(self, data: bytes) -> Iterator[tuple[str, bytes]]:
        data, start = self._rest + data, 0
        while brace := _TO_BRACE.match(data, start):
            gap, opens = data[start : brace.start(1)], brace[1] == b"{"
            if self._in_page and opens and (key := _KEY.fullmatch(gap)):
                if (end := _end_of_object(data, brace.end())) is None:
                    break
                self._check_length(end - start)
                yield key[1].decode("ascii"), data[brace.start(1) : end]
                start = end
            elif opens != self._in_page and _BETWEEN_PAGES.fullmatch(gap):
                self._in_page, self._has_pages, start = opens, True, brace.end()
            else:
                raise _DamagedError("they are damaged")
        self._rest = data[start:]
        self._check_length(len(self._rest))

    def close(self) -> None:
        is_closed = b"]" in self._rest or not self._has_pages
        if self._in_page or not is_closed or not _BETWEEN_PAGES.fullmatch(self._rest):
            raise _DamagedError("they are cut or damaged")
        self._rest, self._has_pages = b"", False

    def _check_length(self, length: int) -> None:
        if length > limits.MESSAGE_BYTES:
            raise _DamagedError(f"a message has at most {limits.MESSAGE_BYTES // 10**6} MB")


def _end_of_object(data: bytes, position: int) -> int | None:
    depth = 1
    while brace := _TO_BRACE.match(data, position):
        depth, position = depth + (1 if brace[1] == b"{" else -1), brace.end()
        if depth == 0:
            return position
    return None


def _message(key: str, source: bytes, where: str) -> Message:
    try:
        fields: dict[str, Any] = msgspec.json.decode(source)
    except (ValueError, RecursionError):
        return Message(id=key, where=where, skipped=BROKEN)
    kind, who = str(fields.get("type")), fields.get("who")
    actor = " ".join(who.split()) if isinstance(who, str) else ""
    try:
        seen, skipped = tuple(rolls_in(fields, actor)), None
    except UnreadableRollError as error:
        seen, skipped = (), str(error)
    except (ValueError, RecursionError):
        seen, skipped = (), UNREADABLE
    if seen and not actor:
        seen, skipped = (), NO_NAME
    if not seen and not skipped:
        skipped = NEWER_SHEET if kind == "advancedroll" else TALK
    return Message(
        id=key,
        where=where,
        time=from_milliseconds(fields.get(".priority"), _YEAR_2001),
        secret=bool(_SECRET_TYPES.search(kind) or fields.get("target") or fields.get("secret")),
        seen=seen,
        skipped=skipped,
    )

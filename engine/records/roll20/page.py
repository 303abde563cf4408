"""Finds the log in a page, without holding the page: its `msgdata`, and each message's markup."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from engine.records.files.text import Piece, TextFile

_OPENING = re.compile(r"<(script|style)(?=[\s>])", re.IGNORECASE)
_IN_SCRIPT = re.compile(r"""</(?:script|style)\s{0,9}>|\bmsgdata\s{0,9}=\s{0,9}["']""", re.I)
_QUOTE = re.compile("[\"']")
# No mark above is longer, so a block is searched only up to this far from its end.
_MARK_LENGTH = 40
_MESSAGE = re.compile(r"""<div\b(?=[^<>]{0,1000}?\bclass=["']message[\s"'])""")
_DIV = re.compile(r"<(/?)div\b[^<>]*>")
_OPEN_TAG = re.compile(r"<(?:[a-z/!][^<>]*)?\Z", re.IGNORECASE)
_AGAIN = "Save the chat archive again."


class _Part(Enum):
    MARKUP = auto()
    SCRIPT = auto()
    DATA = auto()


_ENDS = {_Part.MARKUP: _OPENING, _Part.SCRIPT: _IN_SCRIPT, _Part.DATA: _QUOTE}


def data_of(file: TextFile) -> Iterator[Piece]:
    """The base64 text of `msgdata`, in pieces. `is_last` marks the end of it."""
    return (piece for part, piece in _parts(file) if part is _Part.DATA)


def messages_of(file: TextFile) -> Iterator[Piece]:
    """Each message's markup, up to the next one's."""
    for piece in file.pieces(_MESSAGE, _markup(file)):
        is_message = _MESSAGE.match(piece.text) is not None
        if piece.is_last and (_OPEN_TAG.search(piece.text) or (is_message and not whole(piece))):
            line = piece.line + piece.text.rstrip().count("\n")
            raise file.fault(line, f"the file is cut off in the middle of a message. {_AGAIN}")
        if is_message:
            yield piece


def whole(message: Piece) -> str | None:
    """The message up to its closing tag, or None if it has none."""
    depth = 0
    for tag in _DIV.finditer(message.text):
        depth += -1 if tag[1] else 1
        if depth == 0:
            return message.text[: tag.end()]
    return None


def _markup(file: TextFile) -> Iterator[Piece]:
    """The page from its first message on. Of scripts, only their line ends are left."""
    before: str | None = ""
    for part, (line, text, _) in _parts(file):
        if part is not _Part.MARKUP:
            text = "\n" * text.count("\n")
        if before is None:
            yield Piece(line, text)
            continue
        line, text = line - before.count("\n"), before + text
        if first := _MESSAGE.search(text):
            before = None
            yield Piece(line + text.count("\n", 0, first.start()), text[first.start() :])
        else:
            before = text[-2_000:]
    if before and _OPEN_TAG.search(before):
        raise file.fault(line + text.count("\n"), f"the file is cut off in a tag. {_AGAIN}")


def _parts(file: TextFile) -> Iterator[tuple[_Part, Piece]]:
    part, line, rest = _Part.MARKUP, 1, ""
    for block in file.blocks():
        rest, start = rest + block.text, 0
        while found := _ENDS[part].search(rest, start):
            text = rest[start : found.start()]
            yield part, Piece(line, text, is_last=True)
            line, start = line + rest.count("\n", start, found.end()), found.end()
            if part is _Part.SCRIPT:
                part = _Part.MARKUP if found[0].startswith("<") else _Part.DATA
            else:
                part = _Part.SCRIPT
        end = max(start, len(rest) - _MARK_LENGTH)
        yield part, Piece(line, rest[start:end])
        line, rest = line + rest.count("\n", start, end), rest[end:]
    if part is not _Part.MARKUP:
        what = "its messages (msgdata)" if part is _Part.DATA else "a script"
        raise file.fault(line, f"the file is cut off in the middle of {what}. {_AGAIN}")
    yield part, Piece(line, rest)

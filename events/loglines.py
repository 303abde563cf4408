"""The lines of an exported log, in whichever form the file was saved, and the limits on them."""

import re
import zlib
from collections.abc import Iterator, Sequence

import msgspec

from events.errors import LogError, TurnwrightError
from events.text import decode

# A thousand rounds among forty characters make 545,000 lines and 104 MB.
MAX_FILE_BYTES = 1_000_000_000
MAX_LINE_BYTES = 5_000_000
MAX_LINES = 5_000_000

CHECK_BYTES = len(b',"check":"00000000"}')
UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)
_FIRST_LINE = re.compile(rb"[\[\s]*([^\r\n]*)")
_LIST_OPENING = re.compile(rb"\s*\[")
_INDENTED_LIST_OPENING = re.compile(rb"\s*\[\s*\{\s*[\r\n]")


def checked(text: bytes) -> bytes:
    return b'%b,"check":"%08x"}' % (text, zlib.crc32(text))


def is_whole(text: bytes) -> bool:
    return checked(text[:-CHECK_BYTES]) == text


def joined(lines: Sequence[bytes], *, as_list: bool = False) -> bytes:
    """JSON Lines, or one JSON list with an item to a line."""
    return b"[%b]\n" % b",\n".join(lines) if as_list else b"\n".join([*lines, b""])


def require_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise LogError(f"{name} is larger than {MAX_FILE_BYTES:,} bytes, the limit for a log.")


def require_readable(data: bytes, name: str) -> None:
    """That a file is within every limit."""
    require_size(len(data), name)
    for _ in numbered_lines(data, name):
        pass


def as_utf8(data: bytes, name: str) -> tuple[bytes, tuple[str, ...]]:
    """The file, and what to say of its encoding.

    A first line that passes its check proves that nobody has saved the file in another way. A
    stray byte further down is then damage to its own line, and no reason to misread the others.
    """
    require_size(len(data), name)
    first = _FIRST_LINE.match(data)
    if not data or (first and is_whole(first[1].rstrip(b", "))):
        return data, ()
    try:
        text, notes = decode(data, name)
    except TurnwrightError as error:
        raise LogError(str(error)) from None
    return text.encode(), notes


def numbered_lines(data: bytes, name: str) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, or each item of a JSON list, with the line that it starts on."""
    is_list = bool(_LIST_OPENING.match(data))
    items = _items(data, name) if is_list else None
    count = len(items) if items else max(data.count(b"\n"), data.count(b"\r"))
    if count > MAX_LINES:
        raise LogError(f"{name} has more than {MAX_LINES:,} lines, the limit for a log.")
    for line, text in _placed(items, data) if items else enumerate(data.splitlines(), 1):
        if len(text) > MAX_LINE_BYTES:
            raise LogError(f"{name}, line {line}: longer than {MAX_LINE_BYTES:,} bytes.")
        if text := text.strip(b"[], \t" if is_list else None):
            yield line, text


def _items(data: bytes, name: str) -> list[msgspec.Raw] | None:
    """None for a list that is cut or damaged, which can still be read a line at a time."""
    try:
        return msgspec.json.decode(data, type=list[msgspec.Raw])
    except UNREADABLE as error:
        if _INDENTED_LIST_OPENING.match(data):
            raise LogError(f"{name} is cut short or damaged: {error}") from None
        return None


def _placed(items: Sequence[msgspec.Raw], data: bytes) -> Iterator[tuple[int, bytes]]:
    line, start, end = 1, 0, 0
    for text in map(bytes, items):
        previous, start = start, data.index(text, end)
        line, end = line + data.count(b"\n", previous, start), start + len(text)
        yield line, text

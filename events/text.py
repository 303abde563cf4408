"""Turns the bytes of a user's file into text."""

import codecs
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from events.errors import TurnwrightError

# The encodings that the docs promise, each with the name that people know it by.
_ENCODINGS = {
    **dict.fromkeys(("ascii", "utf-8", "utf-8-sig"), "UTF-8"),
    **dict.fromkeys(("utf-16", "utf-16-le", "utf-16-be"), "UTF-16"),
    "utf-32": "UTF-32",
    "cp1252": "Windows-1252",
}


def decode(data: bytes, name: str) -> tuple[str, tuple[str, ...]]:
    """A file's text without a byte order mark, and a note for the user if it was not UTF-8."""
    encoding, notes = encoding_of(data, name)
    return "".join(decoded([data], encoding, name)), notes


def encoding_of(data: bytes, name: str) -> tuple[str, tuple[str, ...]]:
    # Imported here, since worker processes read no files.
    from chardet import detect

    encoding = detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    if encoding not in _ENCODINGS:
        raise TurnwrightError(
            f"{name}: this is not text in UTF-8, UTF-16 or Windows-1252, or it is damaged. "
            "Save it as UTF-8."
        )
    read_as = _ENCODINGS[encoding]
    note = (
        f"{name} is not valid UTF-8, and was read as {read_as}. "
        "If a name looks wrong, save the file as UTF-8."
    )
    return encoding, () if read_as == "UTF-8" else (note,)


def decoded(blocks: Iterable[bytes], encoding: str, name: str) -> Iterator[str]:
    line = 1
    try:
        for text in codecs.iterdecode(blocks, encoding):
            yield text
            line += text.count("\n")
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise TurnwrightError(
            f"{name}, line {line}: a byte here is not {_ENCODINGS[encoding]}, unlike the rest of "
            "the file. Type the line again, and save the file as UTF-8."
        ) from None


@contextmanager
def noting(notes: Sequence[str]) -> Iterator[None]:
    """Ends any error with `notes`, since the way a file was read may be its cause."""
    try:
        yield
    except TurnwrightError as error:
        error.args = ("\n".join([str(error), *notes]),)
        raise

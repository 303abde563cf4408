"""Reads a log that is text a piece at a time, since it may be far larger than what it shows."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, filterfalse
from pathlib import Path
from typing import NamedTuple

from attrs import define, field

from engine.records import limits
from engine.records.messages import Message
from events.errors import TurnwrightError
from events.kinds.records import RollSeen
from events.text import decoded, encoding_of

BLOCK_BYTES = 4_000_000
# By these a file's format is told.
OPENING_BYTES = 1_000_000
LINE_START = re.compile(r"(?<=\n)|(?<=\r)(?=[^\n])")
# A divider may lie across the end of a block, but is never longer than this.
_LONGEST_DIVIDER = 2_000


class Piece(NamedTuple):
    line: int
    text: str
    is_last: bool = False


@define
class TextFile:
    path: Path
    name: str
    # What the user should know about how it was read.
    notes: list[str] = field(factory=list)

    def fault(self, line: int, cause: str) -> TurnwrightError:
        return TurnwrightError("\n".join([f"{self.name}, line {line}: {cause}", *self.notes]))

    def blocks(self) -> Iterator[Piece]:
        """The whole text, in blocks that may end anywhere."""
        # A block of ASCII cannot tell UTF-8 from Windows-1252.
        telling = chain(filterfalse(bytes.isascii, self._bytes()), self._bytes())
        encoding, notes = encoding_of(next(telling, b""), self.name)
        self.notes += [note for note in notes if note not in self.notes]
        line = 1
        for text in decoded(self._bytes(), encoding, self.name):
            if "\0" in text:
                line += text.count("\n", 0, text.index("\0"))
                raise self.fault(line, "this is not text, or it is damaged.")
            yield Piece(line, text)
            line += text.count("\n")

    def pieces(self, divider: re.Pattern[str], blocks: Iterable[Piece]) -> Iterator[Piece]:
        """The text of `blocks`, cut in front of each `divider`."""
        line, rest = 1, ""
        for block in blocks:
            line = block.line - rest.count("\n")
            start, searched, rest = 0, max(1, len(rest) - _LONGEST_DIVIDER), rest + block.text
            for found in divider.finditer(rest, searched):
                self._check_length(line, found.start() - start)
                yield Piece(line, rest[start : found.start()])
                line, start = line + rest.count("\n", start, found.start()), found.start()
            rest = rest[start:]
            self._check_length(line, len(rest))
        yield Piece(line, rest, is_last=True)

    def _check_length(self, line: int, length: int) -> None:
        if length > limits.MESSAGE_BYTES:
            raise self.fault(line, f"a message has at most {limits.MESSAGE_BYTES // 10**6} MB.")

    def _bytes(self) -> Iterator[bytes]:
        with self.path.open("rb") as file:
            yield from iter(partial(file.read, BLOCK_BYTES), b"")


def opening_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(OPENING_BYTES)


def ascii_of(opening: bytes) -> bytes:
    """A file's opening, fit to be searched for ASCII marks even if it is UTF-16."""
    return opening.replace(b"\0", b"")


def fingerprint(text: str) -> str:
    """Stands for a text in an id, so that the text itself is not kept."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=10).hexdigest()


def gathered(messages: Iterable[Message], name: str) -> list[Message]:
    """Stops as soon as a limit is passed."""
    found: list[Message] = []
    dice = 0
    for message in messages:
        found.append(message)
        dice += sum(len(seen.dice) for seen in message.seen if isinstance(seen, RollSeen))
        if len(found) > limits.MESSAGES or dice > limits.DICE_IN_A_LOG:
            raise TurnwrightError(
                f"{name}, {message.where}: a log has at most {limits.MESSAGES:,} messages "
                f"and {limits.DICE_IN_A_LOG:,} dice."
            )
    return found

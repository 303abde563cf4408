"""A session's log as bytes: its header, one line for each event, and the hash chain over them."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import NamedTuple

from attrs import frozen

from events.codec import decode, encode
from events.event import Event
from events.header import Header, decode_header, encode_header
from events.kinds.table import TurnStarted, Undone

LINK_BYTES = 16


class Block(NamedTuple):
    """The events from `first` up to the next block. They share a round, a turn and a link."""

    first: int
    round: int
    turn: int


@frozen
class Outcome:
    """How a session stands at the end of its log, as the replayer has it."""

    winner: str | None
    rounds: int
    decisions: int
    finished: bool


@frozen
class Log:
    header_line: bytes
    lines: Sequence[bytes]
    blocks: Sequence[Block]
    links: Sequence[bytes]

    @property
    def receipt(self) -> str:
        """The last link. It changes if anything in the log does."""
        return self.links[-1].hex()

    def header(self) -> Header:
        return decode_header(self.header_line)

    def events(self) -> list[Event]:
        return [decode(line) for line in self.lines]


def record(header: Header, events: Sequence[Event]) -> Log:
    header_line = encode_header(header)
    lines = [encode(event) for event in events]
    blocks = find_blocks(events)
    return Log(header_line, lines, blocks, list(chain(header_line, lines, blocks)))


def find_blocks(events: Sequence[Event]) -> list[Block]:
    """The set-up is a block, and so is each turn; an undo starts one, since it changes the turn."""
    return [Block(0, 0, 0)] + [
        Block(seq, event.round, event.turn)
        for seq, event in enumerate(events)
        if type(event) is TurnStarted or type(event) is Undone
    ]


def chain(header_line: bytes, lines: Sequence[bytes], blocks: Sequence[Block]) -> Iterator[bytes]:
    """One link for each block: the hash of the link before it and the block's lines."""
    link = blake2b(header_line, digest_size=LINK_BYTES).digest()
    ends = [block.first for block in blocks[1:]] + [len(lines)]
    for block, end in zip(blocks, ends, strict=True):
        link = blake2b(link + b"\n".join(lines[block.first : end]), digest_size=LINK_BYTES).digest()
        yield link

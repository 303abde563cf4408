"""A session's log as bytes: its header, one line for each event, and the hash chain over them."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import compress, count
from typing import NamedTuple, cast, get_args

from attrs import frozen

from events.codec import decode, encode_all
from events.errors import LogError
from events.event import Event
from events.header import Header, decode_header, encode_header
from events.kinds.records import RoundSeen, TurnSeen
from events.kinds.table import TurnStarted, Undone

LINK_BYTES = 16
_Opener = TurnStarted | Undone | RoundSeen | TurnSeen
_OPENERS = frozenset(get_args(_Opener))
# Copying one is quicker than making one.
_UNUSED_HASHER = blake2b(digest_size=LINK_BYTES)
_OPENINGS = tuple(b'{"kind":"%b"' % opener.kind.encode() for opener in _OPENERS)
_UNDO_OPENING = b'{"kind":"%b"' % Undone.kind.encode()


class Block(NamedTuple):
    """The events from `first` up to the next block. They share a round, a turn and a link."""

    first: int
    round: int
    turn: int


class LogFault(NamedTuple):
    """Damage to a log, at the event `seq` or in the block that starts there."""

    seq: int
    message: str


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
    return _chained(encode_header(header), encode_all(events), _find_blocks(events))


def record_lines(header_line: bytes, lines: Sequence[bytes]) -> Log:
    """The log of events that are already encoded, such as those of a journal."""
    opened = (block_opened(seq, line) for seq, line in enumerate(lines))
    return _chained(header_line, lines, [Block(0, 0, 0), *filter(None, opened)])


def _find_blocks(events: Sequence[Event]) -> list[Block]:
    """The set-up is a block, and so is each turn; an undo starts one, since it changes the turn."""
    blocks = [Block(0, 0, 0)]
    opens = map(_OPENERS.__contains__, map(type, events))
    for seq in compress(count(), opens):
        opener = cast("_Opener", events[seq])
        blocks.append(Block(seq, opener.round, opener.turn))
    return blocks


def _chained(header_line: bytes, lines: Sequence[bytes], blocks: Sequence[Block]) -> Log:
    """One link for each block: the hash of the link before it and the block's lines."""
    link, links = first_link(header_line), []
    for block, end in zip(blocks, block_ends(blocks, len(lines)), strict=True):
        link = next_link(link, lines[block.first : end])
        links.append(link)
    return Log(header_line, lines, blocks, links)


def first_link(header_line: bytes) -> bytes:
    return blake2b(header_line, digest_size=LINK_BYTES).digest()


def next_link(link: bytes, lines: Sequence[bytes]) -> bytes:
    hasher = _UNUSED_HASHER.copy()
    hasher.update(link + b"\n".join(lines))
    return hasher.digest()


def receipts(log: Log) -> Iterator[bytes]:
    """For each event, the link that would be the last if the log stopped after it."""
    link = first_link(log.header_line)
    for block, end in zip(log.blocks, block_ends(log.blocks, len(log.lines)), strict=True):
        hasher = blake2b(link, digest_size=LINK_BYTES)
        for line in log.lines[block.first : end]:
            hasher.update(line)
            link = hasher.digest()
            yield link
            hasher.update(b"\n")


def block_ends(blocks: Sequence[Block], events: int) -> list[int]:
    """For each block, the `seq` after its last event."""
    return [block.first for block in blocks[1:]] + [events]


def undone_ranges(log: Log) -> list[tuple[int, int]]:
    """The first and last `seq` of each undo. Only the line that opens a block can be one."""
    lines = log.lines
    openers = [lines[first] for first, _, _ in log.blocks[1:]]
    undos = [decode(line) for line in openers if line.startswith(_UNDO_OPENING)]
    return [(undo.first, undo.last) for undo in undos if type(undo) is Undone]


def check_log(log: Log) -> list[LogFault]:
    """Every way in which a log is not as it was recorded, in order. Empty if it is intact."""
    firsts = [block.first for block in log.blocks]
    ordered = firsts == sorted(firsts) and firsts[:1] == [0] and firsts[-1] <= len(log.lines)
    if not ordered or len(log.links) != len(log.blocks):
        return [LogFault(0, "the log's blocks do not fit its events and links")]
    return sorted([*_broken_links(log), *_misplaced_blocks(log)])


def _broken_links(log: Log) -> Iterator[LogFault]:
    """Each block is hashed onto the stored link before it, so one fault does not hide the next."""
    stored = hashed = first_link(log.header_line)
    ends = block_ends(log.blocks, len(log.lines))
    for block, end, link in zip(log.blocks, ends, log.links, strict=True):
        lines = log.lines[block.first : end]
        made = next_link(stored, lines)
        # If only the link before was changed, this block follows from the one it should have been.
        if made != link and next_link(hashed, lines) != link:
            place = f"turn {block.turn}" if block.first else "the header and the set-up"
            yield LogFault(
                block.first,
                f"events {block.first} to {max(end - 1, block.first)} ({place}) do not match "
                "their link in the hash chain",
            )
        stored, hashed = link, made


def _misplaced_blocks(log: Log) -> Iterator[LogFault]:
    """The chain does not cover the blocks' rounds and turns, but the lines that open them do."""
    expected = {Block(0, 0, 0)}
    for seq, line in enumerate(log.lines):
        try:
            if block := block_opened(seq, line):
                expected.add(block)
        except LogError as error:
            yield LogFault(seq, str(error))
    for seq in {block.first for block in expected.symmetric_difference(log.blocks)}:
        yield LogFault(seq, "the round or turn noted for this event is not the one its log gives")


def block_opened(seq: int, line: bytes) -> Block | None:
    """The block that starts at a line, if one does."""
    if line.startswith(_OPENINGS):
        event = decode(line)
        if isinstance(event, _Opener):
            return Block(seq, event.round, event.turn)
    return None

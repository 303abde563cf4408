"""Reads the entries in a LevelDB's files, and refuses a folder that is not whole.

LevelDB itself rewrites a folder that it opens, and its bindings often need a compiler.
chromium-reader only reads, but checks nothing, so the checks are here.
"""

import re
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cramjam
import google_crc32c
from chromium_reader.leveldb import (
    BlockHandle,
    KeyState,
    LdbFile,
    LogFile,
    ManifestFile,
    _Block,
)

from engine.records import limits
from events.errors import TurnwrightError

ADVICE = "Close the world in Foundry, and copy the whole folder again."
MANIFEST = re.compile(rb"(MANIFEST-[0-9]{6})\r?\n?")
JOURNAL = re.compile(r"[0-9]{6,}\.log")
# A piece of a journal starts with its checksum, length and kind.
PIECE = struct.Struct("<IHB")
FIRST_PIECE, MIDDLE_PIECE = 2, 3
SNAPPY = 1
# A block holds a few thousand bytes, or else one large entry.
BLOCK_BYTES = limits.MESSAGE_BYTES_WITH_PICTURES + limits.MESSAGE_BYTES


class Entry(NamedTuple):
    file: str
    key: bytes
    sequence: int
    # None if the key was deleted.
    value: bytes | None


class _DamageError(Exception):
    """What is wrong with one file."""


def entries(folder: Path, name: str) -> Iterator[Entry]:
    tables, journals = _live_files(folder, name)
    too_large = TurnwrightError(f"{name}: a log has at most {limits.LOG_BYTES // 10**6:,} MB.")
    if sum(path.stat().st_size for path in (*tables, *journals)) > limits.LOG_BYTES:
        raise too_large
    for path in journals:
        with _blaming(path, name):
            _check_journal(path)
    unpacked = 0
    for path in (*journals, *tables):
        opener = LogFile if path in journals else _CheckedTable
        with _blaming(path, name), closing(opener(path)) as file:
            for record in file:
                unpacked += len(record.key) + len(record.value)
                if unpacked > limits.LOG_BYTES:
                    raise too_large
                value = record.value if record.state is KeyState.LIVE else None
                yield Entry(path.name, record.user_key, record.seq, value)


def _live_files(folder: Path, name: str) -> tuple[list[Path], list[Path]]:
    """The tables and the journals that the manifest counts on. Any others are left over."""
    with _blaming(folder / "CURRENT", name) as current, current.open("rb") as file:
        named = MANIFEST.fullmatch(file.read(100))
        if not named:
            raise _DamageError("it is damaged, and names no manifest")
    sizes: dict[tuple[int, int], int] = {}
    first_journal = None
    with _blaming(folder / named[1].decode(), name) as path:
        _check_journal(path)
        with closing(ManifestFile(path)) as manifest:
            for edit in manifest:
                for level_and_number in edit.deleted_files:
                    sizes.pop(level_and_number, None)
                sizes |= {(new.level, new.file_no): new.file_size for new in edit.new_files}
                if edit.log_number is not None:
                    first_journal = edit.prev_log_number or edit.log_number
        if first_journal is None:
            raise _DamageError("it is cut short")
    tables = [_table(folder, number, size, name) for (_, number), size in sizes.items()]
    journals = [path for path in folder.iterdir() if JOURNAL.fullmatch(path.name)]
    if all(int(path.stem) != first_journal for path in journals):
        raise TurnwrightError(
            f"{name}, {first_journal:06}.log: this file is missing, and the latest messages are "
            f"kept in it. {ADVICE} If it is lost, an empty file of that name lets the rest be read."
        )
    return tables, sorted(path for path in journals if int(path.stem) >= first_journal)


def _table(folder: Path, number: int, size: int, name: str) -> Path:
    old_style = folder / f"{number:06}.sst"
    with _blaming(old_style if old_style.exists() else old_style.with_suffix(".ldb"), name) as path:
        if (found := path.stat().st_size) != size:
            raise _DamageError(f"it is cut short or damaged: it has {found:,} bytes, not {size:,}")
    return path


@contextmanager
def _blaming(path: Path, name: str) -> Iterator[Path]:
    try:
        if not path.is_file():
            raise _DamageError("this file is missing")
        yield path
    except _DamageError as damage:
        raise TurnwrightError(f"{name}, {path.name}: {damage}. {ADVICE}") from None
    except (ValueError, IndexError, OverflowError, struct.error, cramjam.DecompressionError):
        raise TurnwrightError(f"{name}, {path.name}: it is damaged. {ADVICE}") from None


def _checksum(data: bytes) -> int:
    """CRC-32C, rotated and offset as LevelDB stores it."""
    crc: int = google_crc32c.value(data)
    return ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF


def _check_journal(path: Path) -> None:
    """LevelDB would drop a damaged end in silence. A manifest has the same form."""
    is_open, end = False, 0
    with path.open("rb") as file:
        for block in iter(partial(file.read, LogFile.LOG_BLOCK_SIZE), b""):
            start, end, at = end, end + len(block), 0
            # Zeros pad a block.
            while at < len(block) and (any(block[at : at + 7]) or any(block[at:])):
                checksum, length, kind = PIECE.unpack(block[at : at + 7].ljust(7, b"\xff"))
                piece = block[at + PIECE.size - 1 : at + PIECE.size + length]
                if len(piece) <= length or _checksum(piece) != checksum:
                    raise _DamageError(f"it is cut short or damaged at byte {start + at:,}")
                is_open, at = kind in (FIRST_PIECE, MIDDLE_PIECE), at + PIECE.size + length
    if is_open:
        raise _DamageError(f"it is cut short at byte {end:,}")


class _CheckedTable(LdbFile):
    """Checks each block, and unpacks it far faster than the library's own Python does."""

    def __init__(self, path: Path) -> None:
        try:
            super().__init__(path)
        except Exception:
            self.close()
            raise

    def _read_block(self, handle: BlockHandle) -> _Block:
        damage = _DamageError(f"it is damaged at byte {handle.offset:,}")
        if handle.length > BLOCK_BYTES:
            raise damage
        self._f.seek(handle.offset)
        # The block, one byte for its compression, and the checksum of both.
        stored = self._f.read(handle.length + self.BLOCK_TRAILER_SIZE)
        if _checksum(stored[:-4]) != int.from_bytes(stored[-4:], "little"):
            raise damage
        block, is_packed = stored[:-5], stored[-5] == SNAPPY
        if is_packed:
            if cramjam.snappy.decompress_raw_len(block) > BLOCK_BYTES:
                most = limits.MESSAGE_BYTES // 10**6
                raise _DamageError(f"at byte {handle.offset:,} is a message of over {most} MB")
            block = bytes(cramjam.snappy.decompress_raw(block))
        return _Block(block, was_compressed=is_packed, origin=self, offset=handle.offset)

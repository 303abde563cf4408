"""A small file that holds one JSON record under its CRC-32."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

Record = TypeVar("Record")


class _File(msgspec.Struct):
    check: int
    record: msgspec.Raw


def encode_checked(value: object) -> bytes:
    record = msgspec.json.encode(value)
    return msgspec.json.encode(_File(zlib.crc32(record), msgspec.Raw(record)))


def read_checked(path: Path, kind: type[Record]) -> Record | None:
    """None if the file is missing or damaged."""
    with suppress(FileNotFoundError, msgspec.DecodeError, UnicodeError):
        file = msgspec.json.decode(path.read_bytes(), type=_File)
        if zlib.crc32(file.record) == file.check:
            return msgspec.json.decode(file.record, type=kind)
    return None

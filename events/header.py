"""The first line of a log: all that is needed to replay the rest."""

from typing import Any

import msgspec
from attrs import frozen

from events.errors import LogError

FORMAT_VERSION = 1
# The `dice` of a real table's own log, which no seed gave and no rules can play again.
OBSERVED = "observed"


@frozen(kw_only=True)
class Header:
    """Holds no id and no time, so that the same play gives the same bytes everywhere."""

    format: int = FORMAT_VERSION
    rules_version: str
    dice: str
    # Hexadecimal.
    seed: str
    # The scenario's keys and values, with overrides applied and defaults filled in.
    scenario: dict[str, Any]


class _Version(msgspec.Struct):
    format: int


def encode_header(header: Header) -> bytes:
    return msgspec.json.encode(header)


def decode_header(line: bytes) -> Header:
    try:
        version = msgspec.json.decode(line, type=_Version).format
        if version > FORMAT_VERSION:
            raise LogError(
                f"the log has format {version}, and this Turnwright reads up to "
                f"{FORMAT_VERSION}. Install a newer Turnwright."
            )
        return msgspec.json.decode(line, type=Header)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise LogError(f"the log's header cannot be read: {error}") from None

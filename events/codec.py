"""Events to JSON and back. An event is one object, and its first key is its kind."""

from collections.abc import Iterable
from functools import cache
from operator import attrgetter

import attrs
import msgspec

from events import kinds  # noqa: F401 (registers the bundled kinds)
from events.errors import LogError
from events.event import KINDS, Event
from events.kinds.combat import Rolled

_OPENING = b'{"kind":"'
# Sorted, so that the bytes, and every hash of them, do not depend on a library's version.
_encode = msgspec.json.Encoder(order="sorted").encode

# Rolls seldom recur, so they are most of what is encoded. They go by way of a struct whose fields
# are sorted already, which gives the same bytes in half the time.
_ROLL_FIELDS = sorted(attrs.fields_dict(Rolled))
_RollLine = msgspec.defstruct("_RollLine", _ROLL_FIELDS, tag_field="kind", tag=Rolled.kind)
_roll_fields = attrgetter(*_ROLL_FIELDS)
_encode_in_order = msgspec.json.Encoder().encode


def encode(event: Event) -> bytes:
    line = b'{"kind":"%b",%b' % (event.kind.encode(), _encode(event)[1:])
    object.__setattr__(event, "_line", line)
    return line


def encode_all(events: Iterable[Event]) -> list[bytes]:
    return [
        _encode_in_order(_RollLine(*_roll_fields(event)))
        if type(event) is Rolled
        else getattr(event, "_line", None) or encode(event)
        for event in events
    ]


def decode(line: bytes) -> Event:
    if not line.startswith(_OPENING):
        raise LogError("an event must start with its kind")
    kind = line[len(_OPENING) : line.find(b'"', len(_OPENING))]
    try:
        return _decoder(kind).decode(line)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise LogError(f"a '{kind.decode()}' event cannot be read: {error}") from None


@cache
def _decoder(kind: bytes) -> msgspec.json.Decoder[Event]:
    name = kind[:80].decode(errors="replace")
    if name not in KINDS:
        raise LogError(
            f"'{name}' is not a known kind of event. "
            "Is the log from a newer Turnwright, or from a ruleset that is not installed?"
        )
    return msgspec.json.Decoder(KINDS[name])

"""Events to JSON and back. An event is one object, and its first key is its kind."""

from collections.abc import Callable, Iterable
from functools import cache
from operator import attrgetter
from typing import Any

import attrs
import msgspec

from events import kinds  # noqa: F401 (registers the bundled kinds)
from events.errors import LogError
from events.event import KINDS, Event
from events.kinds.combat import Attempted, Damage, Moved, Rolled
from events.kinds.table import TurnStarted

_OPENING = b'{"kind":"'
# Sorted, so that the bytes, and every hash of them, do not depend on a library's version.
_encode = msgspec.json.Encoder(order="sorted").encode
_encode_in_order = msgspec.json.Encoder().encode


def _in_order(kind: Any) -> tuple[Callable[..., object], Callable[[Event], tuple[object, ...]]]:
    names = sorted(attrs.fields_dict(kind))
    return msgspec.defstruct("Line", names, tag_field="kind", tag=kind.kind), attrgetter(*names)


# These are most of what is encoded, and hold nothing else with keys. They go by way of a struct
# whose fields are sorted already, which gives the same bytes in half the time.
_FLAT: tuple[type[Event], ...] = Attempted, Damage, Moved, TurnStarted
_IN_ORDER = {kind: _in_order(kind) for kind in _FLAT}
_RollLine, _roll_fields = _in_order(Rolled)


def encode(event: Event) -> bytes:
    if type(event) in _IN_ORDER:
        struct, fields = _IN_ORDER[type(event)]
        line = _encode_in_order(struct(*fields(event)))
    else:
        rest = _encode(event)[1:]
        line = b'{"kind":"%b"%b%b' % (event.kind.encode(), b"" if rest == b"}" else b",", rest)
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

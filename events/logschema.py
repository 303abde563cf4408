"""The JSON Schema of one line of an exported log, made from the event classes."""

from typing import Any

import msgspec

from events.event import KINDS
from events.header import Header
from events.logfile import FILE_VERSION

_COUNT = {"type": "integer", "minimum": 0}
_CHECK = {"type": "string", "pattern": "^[0-9a-f]{8}$"}
_LINK = {"type": "string", "pattern": "^[0-9a-f]{32}$"}


def line_schema() -> dict[str, Any]:
    """Covers every kind that is known at the time, those of installed rulesets included."""
    (header, *references), definitions = msgspec.json.schema_components([Header, *KINDS.values()])
    opening = {
        "turnwright": {"const": FILE_VERSION},
        "events": _COUNT,
        "receipt": _LINK,
        "about": {"type": "object"},
        "header": header,
        "check": _CHECK,
    }
    place = {"seq": _COUNT, "round": _COUNT, "turn": _COUNT, "kind": {}, "check": _CHECK}
    kinds = [
        {"properties": {"kind": {"const": kind}}, **reference}
        for kind, reference in zip(KINDS, references, strict=True)
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A line of a Turnwright log",
        "type": "object",
        "anyOf": [
            {"title": "The header line", "properties": opening, "required": list(opening)},
            {
                "title": "An event",
                "properties": {**place, "link": _LINK},
                "required": list(place),
                "anyOf": kinds,
            },
        ],
        "$defs": definitions,
    }

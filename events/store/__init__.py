"""A folder of finished sessions. docs/formats/store.md describes what is in it."""

from events.store.records import Entry, Run, SegmentDamage, StoredSession, Summary, session_id
from events.store.segment import Segment, build_segment
from events.store.store import Store

__all__ = [
    "Entry",
    "Run",
    "Segment",
    "SegmentDamage",
    "Store",
    "StoredSession",
    "Summary",
    "build_segment",
    "session_id",
]

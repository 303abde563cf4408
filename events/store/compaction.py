"""Making new segments from old ones: to merge small ones, or to leave some sessions out."""

from collections.abc import Iterator, Sequence
from math import inf
from pathlib import Path

from events.store.catalog import Catalog, ListedSegment, Span
from events.store.parquet import COLUMNS, cursor, literal, scan, to_parquet
from events.store.records import session_id
from events.store.segment import Segment, written_out
from events.store.segment_files import SegmentFiles

# Merging stops at about one Parquet row group, which is what loading a session has to read.
FULL_EVENTS = 100_000
# Unasked, only segments far below a playtest's batch are merged, and only once they pile up.
TINY_EVENTS = 5_000
PILE = 32
# Unasked, it also stops at about this many sessions. Each header holds a whole scenario, and a
# merge has several copies of all its headers in memory, however few the events.
MANY_SESSIONS = 100


def is_due(catalog: Catalog) -> bool:
    return len(catalog.segments("events < ? AND sessions < ?", TINY_EVENTS, MANY_SESSIONS)) >= PILE


def merge_some(segment_files: SegmentFiles, catalog: Catalog, *, asked: bool) -> int:
    """Merge one group of small segments, oldest first. Returns how many fewer there are."""
    events, sessions = (FULL_EVENTS, inf) if asked else (TINY_EVENTS, MANY_SESSIONS)
    small = catalog.spans(
        "sessions < ? AND (events < ? OR (merged AND events < ?))", sessions, events, FULL_EVENTS
    )
    group = list(_first_group(segment_files, small, sessions))
    if len(group) < 2:
        return 0
    replace(segment_files, catalog, group, [span for span in small if span.segment in group])
    return len(group) - 1


def shed_some(segment_files: SegmentFiles, catalog: Catalog) -> bool:
    """Write one segment again without its deleted runs. Returns whether there was one."""
    for segment in catalog.partly_deleted():
        spans = catalog.spans("segment = ?", segment.name)
        if not segment_files.damage(spans):
            replace(segment_files, catalog, [segment], spans)
            return True
    return False


def _first_group(
    segment_files: SegmentFiles, spans: Sequence[Span], full_sessions: float
) -> Iterator[ListedSegment]:
    events = sessions = 0
    for segment, span in {span.segment: span for span in spans}.items():
        # A damaged segment stays as it is, to be reported and perhaps restored.
        if not segment_files.damage([span]):
            yield segment
            events += segment.events
            sessions += segment.sessions
            if events >= FULL_EVENTS or sessions >= full_sessions:
                return


def replace(
    segment_files: SegmentFiles,
    catalog: Catalog,
    old: Sequence[ListedSegment],
    keep: Sequence[Span],
) -> None:
    """Put one segment, with the sessions of `keep`, in the place of the `old` ones."""
    sessions = [(span.run, index) for span in keep for index in span.indices]
    paths = {table: [segment_files.path(segment, table) for segment in old] for table in COLUMNS}
    files, events = _select(paths, sessions)
    for segment in old:
        catalog.drop_segment(segment.name)
    segment_files.add(catalog, files, sessions, events, merged=True)


def narrowed(segment: Segment, indices: set[int]) -> Segment:
    """The part of a segment that has the given indices."""
    summaries = tuple(summary for summary in segment.summaries if summary.index in indices)
    with written_out([segment]) as paths:
        files, _ = _select(paths, [(segment.run, summary.index) for summary in summaries])
    return Segment(segment.run, summaries, files)


def _select(
    paths: dict[str, list[Path]], sessions: Sequence[tuple[str, int]]
) -> tuple[dict[str, bytes], int]:
    """The files for some sessions, in the order given, and their count of events."""
    ids = literal(" ".join(session_id(*session) for session in sessions))
    wanted = f"""(SELECT unnest(string_split({ids}, ' ')) AS session,
        unnest(range({len(sessions)})) AS position)"""
    rows = {table: f"{scan(paths[table])} JOIN {wanted} USING (session)" for table in COLUMNS}
    with cursor("merge segments") as connection:
        [(events,)] = connection.execute(f"SELECT sum(events) FROM {rows['sessions']}").fetchall()
    files = {
        "sessions": to_parquet("sessions", f"FROM {rows['sessions']} ORDER BY position"),
        "events": to_parquet(
            "events", f"FROM {rows['events']} ORDER BY position, seq", distinct=events
        ),
    }
    return files, events

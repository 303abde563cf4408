"""Copies of one run's sessions, for another run that would have played the very same."""

from collections.abc import Iterator, Sequence

from events.store.catalog import Span
from events.store.compaction import FULL_EVENTS
from events.store.parquet import COLUMNS, literal, scan, to_parquet
from events.store.records import Summary, session_id
from events.store.segment import Segment
from events.store.segment_files import SegmentFiles
from events.store.segment_reader import read_summaries


def copies(
    segment_files: SegmentFiles, spans: Sequence[Span], wanted: Sequence[range], run_id: str
) -> Iterator[Segment]:
    """The `wanted` indices among one run's `spans`, as sessions of `run_id`, unless damaged."""
    gathered: list[Span] = []
    summaries: list[Summary] = []
    for span in _within(spans, wanted):
        if not segment_files.damage([span]):
            gathered.append(span)
            summaries += read_summaries(segment_files, span)
        if sum(summary.events for summary in summaries) >= FULL_EVENTS:
            yield _copied(segment_files, gathered, summaries, run_id)
            gathered, summaries = [], []
    if gathered:
        yield _copied(segment_files, gathered, summaries, run_id)


def _within(spans: Sequence[Span], wanted: Sequence[range]) -> Iterator[Span]:
    for span in sorted(spans, key=lambda span: span.first):
        for indices in wanted:
            first, last = max(span.first, indices.start), min(span.last, indices.stop - 1)
            if first <= last:
                yield span._replace(first=first, last=last)


def _copied(
    segment_files: SegmentFiles, spans: Sequence[Span], summaries: Sequence[Summary], run_id: str
) -> Segment:
    ids = literal(" ".join(session_id(spans[0].run, summary.index) for summary in summaries))
    wanted = f"""(SELECT unnest(string_split({ids}, ' ')) AS session,
        unnest({[summary.index for summary in summaries]}) AS number)"""
    renamed = f"{literal(run_id)} AS run, {literal(run_id + '-')} || number AS session"
    events, files = sum(summary.events for summary in summaries), {}
    for table in COLUMNS:
        paths = dict.fromkeys(segment_files.path(span.segment, table) for span in spans)
        rows = f"SELECT * REPLACE ({renamed}) FROM {scan(paths)} JOIN {wanted} USING (session)"
        order, distinct = ("number, seq", events) if table == "events" else ("number", 0)
        files[table] = to_parquet(table, f"{rows} ORDER BY {order}", distinct=distinct)
    return Segment(run_id, tuple(summaries), files)

"""A store at one moment, as SQL needs it."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from attrs import frozen

from events.store.catalog import Span
from events.store.parquet import COLUMNS
from events.store.records import SegmentDamage
from events.store.segment_files import SegmentFiles, by_segment
from events.store.transactions import reading


@frozen
class Snapshot:
    # Each run's id, source, scenario, created, seed, planned, finished, stored and labels.
    runs: list[tuple[Any, ...]]
    # The sound files of each table.
    files: Mapping[str, list[Path]]
    # Whether the files also hold rows of runs that are not part of the snapshot.
    has_other_runs: bool
    damage: list[SegmentDamage]
    # The indices of each run's sessions, in as few ranges as hold them, whatever their files.
    indices: Mapping[str, list[range]]


def take_snapshot(segment_files: SegmentFiles, run_ids: Iterable[str] | None) -> Snapshot:
    with reading(segment_files.folder) as catalog:
        if run_ids is None:
            runs, spans = catalog.run_rows(None), catalog.spans()
        else:
            ids = list(dict.fromkeys(catalog.run(run_id).id for run_id in run_ids))
            runs = [row for run_id in ids for row in catalog.run_rows(run_id)]
            spans = [span for run_id in ids for span in catalog.spans("run = ?", run_id)]
    grouped = by_segment(spans)
    checked = {segment: segment_files.damage(held) for segment, held in grouped.items()}
    sound = [segment for segment, damage in checked.items() if not damage]
    return Snapshot(
        runs,
        {table: [segment_files.path(segment, table) for segment in sound] for table in COLUMNS},
        sum(len(span.indices) for span in spans) < sum(segment.sessions for segment in grouped),
        [damage for damage in checked.values() if damage],
        _joined(span for span in spans if not checked[span.segment]),
    )


def _joined(spans: Iterable[Span]) -> dict[str, list[range]]:
    indices: dict[str, list[range]] = {}
    for span in sorted(spans, key=lambda span: span.first):
        ranges = indices.setdefault(span.run, [])
        first = ranges.pop().start if ranges and ranges[-1].stop == span.first else span.first
        ranges.append(range(first, span.last + 1))
    return indices

"""A store at one moment, as SQL needs it."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from attrs import frozen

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
    )

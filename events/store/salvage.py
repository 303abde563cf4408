"""What a segment holds when no catalog vouches for its bytes.

Parquet has no checksums, but each log has its hash chain. The other columns are derived from the
logs, so a segment is sound if making it again gives the same rows.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from attrs import frozen

from events.errors import LogError
from events.log import check_log
from events.store.catalog import RUN_ID
from events.store.parquet import COLUMNS, cursor, scan
from events.store.records import Entry, StoreError
from events.store.segment import Segment, build_segment, written_out
from events.store.segment_reader import read_entries

# A file that is damaged can put anything, or nothing, in any column.
_GARBLED = (StoreError, LogError, ValueError, TypeError, IndexError)


@frozen
class Salvage:
    # The run and index of each session whose log is intact, in the files' order.
    sessions: tuple[tuple[str, int], ...]
    events: int
    is_sound: bool


def examine(files: Mapping[str, Path]) -> Salvage:
    segments = list(remake(files))
    sessions = tuple(session for segment in segments for session in segment.sessions)
    with written_out(segments) as remade:
        is_sound = bool(sessions) and all(
            _fingerprint(table, [files[table]]) == _fingerprint(table, remade[table])
            for table in COLUMNS
        )
    return Salvage(sessions, sum(segment.events for segment in segments), is_sound)


def remake(
    files: Mapping[str, Path], wanted: Container[tuple[str, int]] | None = None
) -> Iterator[Segment]:
    """The intact sessions, or those of them that are `wanted`, as one new segment for each run."""
    chosen = (
        (run, entry)
        for run, entry in intact_entries(files)
        if wanted is None or (run, entry.index) in wanted
    )
    for run, group in groupby(chosen, lambda found: found[0]):
        yield build_segment(run, (entry for _, entry in group))


def intact_entries(
    files: Mapping[str, Path], run_id: str | None = None
) -> Iterator[tuple[str, Entry]]:
    """Those of one run or of all, each with its run, for as far as the files can be read."""
    with suppress(*_GARBLED):
        for session, entry in read_entries(
            files, lambda id_: not run_id or id_.startswith(f"{run_id}-")
        ):
            run, _, index = session.partition("-")
            with suppress(*_GARBLED):
                is_named = RUN_ID.fullmatch(run) and index == str(entry.index)
                if is_named and not check_log(entry.log):
                    yield run, entry


def _fingerprint(table: str, paths: Sequence[Path]) -> object:
    columns = ", ".join(f'"{name}"' for name in COLUMNS[table])
    query = f"SELECT count(*), sum(hash({columns})) FROM {scan(paths)}"
    with suppress(StoreError), cursor("read a segment") as connection:
        return connection.execute(query).fetchall()
    return object()  # Equal to no other.

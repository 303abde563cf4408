"""Reading sessions back out of one segment."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import msgspec

from events.log import LINK_BYTES, Block, Log, Outcome
from events.store.catalog import Span
from events.store.parquet import cursor, scan
from events.store.records import DamageError, Entry, Run, StoredSession, Summary, session_id
from events.store.segment_files import SegmentFiles

# By run and index.
Receipts = dict[tuple[str, int], str]

_decode_blocks = msgspec.json.Decoder(list[Block]).decode


def read_summaries(segment_files: SegmentFiles, span: Span) -> list[Summary]:
    path = _sound_files(segment_files, [span])["sessions"]
    with cursor(f"read the segment {path}") as connection:
        rows = connection.execute(
            f"""SELECT index, receipt, events, winner, rounds, decisions, finished
            FROM {scan([path])} WHERE run = ? AND index BETWEEN ? AND ?""",
            [span.run, span.first, span.last],
        ).fetchall()
    return [Summary(row[0], Outcome(*row[3:]), row[1], row[2]) for row in rows]


def read_receipts(path: Path) -> Receipts:
    """Of a sessions file that may be damaged. One whose ids disagree gives none."""
    with cursor(f"read the segment {path}") as connection:
        query = f"SELECT session, run, index, receipt FROM {scan([path])}"
        rows = connection.execute(query).fetchall()
    if any(session != session_id(run, index) for session, run, index, _ in rows):
        return {}
    return {(run, index): receipt for _, run, index, receipt in rows}


def read_sessions(
    segment_files: SegmentFiles, spans: Sequence[Span], runs: Mapping[str, Run]
) -> Iterator[StoredSession]:
    """The sessions of some spans of one segment."""
    wanted = {session_id(span.run, index): span.run for span in spans for index in span.indices}
    for id_, entry in read_entries(_sound_files(segment_files, spans), wanted.__contains__):
        run = runs[wanted[id_]]
        yield StoredSession(id_, run, entry.log, entry.outcome, entry.parent, entry.parent_seq)


def _sound_files(segment_files: SegmentFiles, spans: Sequence[Span]) -> dict[str, Path]:
    if damage := segment_files.damage(spans):
        raise DamageError(damage.message)
    return segment_files.files(spans[0].segment.name)


def read_entries(
    files: Mapping[str, Path], is_wanted: Callable[[str], bool]
) -> Iterator[tuple[str, Entry]]:
    """Sessions with their ids, with one session's lines in memory at a time."""
    sessions, events = files["sessions"], files["events"]
    with cursor(f"read the segment {events}") as connection:
        # Both files have their sessions in the same order, so counts locate a session's events.
        counts = connection.execute(f"SELECT session, events FROM {scan([sessions])}").fetchall()
        found = [at for at, (id_, _) in enumerate(counts) if is_wanted(id_)]
        first, last = found[0], found[-1]
        start = sum(count for _, count in counts[:first])
        stop = sum(count for _, count in counts[: last + 1])
        rows = connection.execute(
            f"""SELECT session, index, events, encode(header), blocks, links, parent, parent_seq,
                winner, rounds, decisions, finished
            FROM {scan([sessions])} WHERE file_row_number BETWEEN {first} AND {last}"""
        ).fetchall()
        connection.execute(
            f"""SELECT encode(data) FROM {scan([events])}
            WHERE file_row_number >= {start} AND file_row_number < {stop}"""
        )
        for id_, index, count, header, blocks, links, parent, parent_seq, *outcome in rows:
            lines = [line for (line,) in connection.fetchmany(count)]
            if is_wanted(id_):
                chain = [links[at : at + LINK_BYTES] for at in range(0, len(links), LINK_BYTES)]
                log = Log(header, lines, _decode_blocks(blocks), chain)
                yield id_, Entry(index, log, Outcome(*outcome), parent, parent_seq)

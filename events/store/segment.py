"""Turning a batch of sessions into Parquet, away from any store.

This is on a playtest's hot path. Python touches each event once, to number the distinct lines.
DuckDB parses only those, and makes the rows.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from attrs import asdict, field, frozen

from events.errors import LogError
from events.log import block_ends, undone_ranges
from events.store.parquet import COLUMNS, to_parquet
from events.store.records import Entry, Summary, session_id

_SESSIONS = """
SELECT * REPLACE (from_base64(links) AS links), $run AS run, header ->> 'seed' AS seed
FROM (
    SELECT unnest(from_json(text, '{
        "session": "VARCHAR", "index": "INTEGER", "winner": "VARCHAR", "rounds": "INTEGER",
        "events": "INTEGER", "decisions": "INTEGER", "finished": "BOOLEAN", "receipt": "VARCHAR",
        "parent": "VARCHAR", "parent_seq": "INTEGER",
        "header": "VARCHAR", "blocks": "VARCHAR", "links": "VARCHAR"
    }'))
    FROM (SELECT unnest(string_split($sessions, chr(10))) AS text)
)
"""

# One row, with a list for each column and a place in it for each distinct line. A field that an
# outside ruleset leaves out, or fills with something else, becomes null.
_KNOWN = """
CREATE TEMPORARY TABLE known AS
WITH parsed AS (
    SELECT data, json_extract_string(data,
        ['$.kind', '$.actor', '$.target', '$.amount', '$.rule', '$.action', '$.targets[0]']) AS got
    FROM (SELECT unnest(string_split($lines, chr(10))) AS data)
)
SELECT list(data) AS data, list(got[1]) AS kind, list(got[2]) AS actor, list(got[5]) AS rule,
    list(if(got[1] IN ('command', 'refusal'), got[7], got[3])) AS target,
    list(if(got[1] IN ('command', 'refusal'), got[6], NULL)) AS action,
    list(if('.' IN got[4], NULL, try_cast(got[4] AS BIGINT))) AS amount
FROM parsed
"""

# Lines are looked up in lists, since a join would not keep the events in order. DuckDB promises no
# order for `list` above, or beside a table of one row, and the forms that it does promise one for
# are slower. With one thread it keeps both, and the tests read sessions back to see that it does.
_EVENTS = """
WITH sessions AS (
    SELECT unnest(from_json(text, '{
        "session": "VARCHAR", "lines": ["INTEGER"], "blocks": [["INTEGER"]],
        "ends": ["INTEGER"], "undone": [["BIGINT"]]
    }'))
    FROM (SELECT unnest(string_split($sessions, chr(10))) AS text)
), places AS (
    SELECT session, undone, unnest(lines) AS line, unnest(range(len(lines))) AS seq,
        unnest(flatten([repeat([block[2]], ends[n] - block[1]) FOR block, n IN blocks])) AS round,
        unnest(flatten([repeat([block[3]], ends[n] - block[1]) FOR block, n IN blocks])) AS turn
    FROM sessions
)
SELECT $run AS run, session, seq, round, turn, kind[line] AS kind, actor[line] AS actor,
    target[line] AS target, amount[line] AS amount, rule[line] AS rule, action[line] AS action,
    data[line] AS data,
    if(undone IS NULL, false,
        list_bool_or([seq BETWEEN span[1] AND span[2] FOR span IN undone])) AS undone
FROM places, known
"""


@frozen
class Segment:
    """Sessions of one run as Parquet, ready to publish. It pickles, and needs no shared disk."""

    run: str
    summaries: tuple[Summary, ...]
    # The bytes of the "sessions" file and of the "events" file.
    files: Mapping[str, bytes] = field(repr=False)

    @property
    def sessions(self) -> list[tuple[str, int]]:
        """The run and index of each."""
        return [(self.run, summary.index) for summary in self.summaries]

    @property
    def events(self) -> int:
        return sum(summary.events for summary in self.summaries)


@contextmanager
def written_out(segments: Iterable[Segment]) -> Iterator[dict[str, list[Path]]]:
    """Their files of each table, in a temporary folder where DuckDB can read them."""
    paths: dict[str, list[Path]] = {table: [] for table in COLUMNS}
    with TemporaryDirectory(prefix="turnwright-") as folder:
        for number, segment in enumerate(segments):
            for table, data in segment.files.items():
                paths[table].append(Path(folder).resolve() / f"{number}.{table}.parquet")
                paths[table][-1].write_bytes(data)
        yield paths


def build_segment(run_id: str, entries: Iterable[Entry]) -> Segment:
    """`entries` may be a generator: no log is kept once it has been read."""
    numbers: dict[bytes, int] = defaultdict(count(1).__next__)
    batch: dict[int, tuple[Summary, dict[str, Any], dict[str, Any]]] = {}
    for entry in entries:
        if entry.index < 0 or entry.index in batch:
            raise ValueError(f"The session index {entry.index} is negative or repeated")
        log, session = entry.log, session_id(run_id, entry.index)
        summary = Summary(entry.index, entry.outcome, log.receipt, len(log.lines))
        blocks = msgspec.json.encode(log.blocks)
        layout = {
            "session": session,
            "lines": list(map(numbers.__getitem__, log.lines)),
            "blocks": msgspec.Raw(blocks),
            "ends": block_ends(log.blocks, len(log.lines)),
            "undone": undone_ranges(log) or None,
        }
        batch[entry.index] = summary, _session_row(session, entry, blocks), layout
    if not batch:
        raise ValueError("A segment needs at least one session")

    summaries, rows, layouts = zip(*(batch[index] for index in sorted(batch)), strict=True)
    lines = b"\n".join(numbers) or b"{}"
    if lines.count(b"\n") > max(len(numbers) - 1, 0):
        raise LogError("A session cannot be stored: one of its events spans several lines.")
    sessions = {"run": run_id, "sessions": _json_lines(rows)}
    events = {"run": run_id, "sessions": _json_lines(layouts)}
    known = _KNOWN, {"lines": _text(lines)}
    files = {
        "sessions": to_parquet("sessions", _SESSIONS, sessions),
        "events": to_parquet("events", _EVENTS, events, first=known, distinct=len(numbers)),
    }
    return Segment(run_id, summaries, files)


def _session_row(session: str, entry: Entry, blocks: bytes) -> dict[str, Any]:
    return {
        "session": session,
        "index": entry.index,
        **asdict(entry.outcome),
        "events": len(entry.log.lines),
        "receipt": entry.log.receipt,
        "parent": entry.parent,
        "parent_seq": entry.parent_seq,
        "header": _text(entry.log.header_line),
        "blocks": blocks.decode(),
        "links": b"".join(entry.log.links),
    }


def _json_lines(rows: Iterable[object]) -> str:
    """Not one JSON list, which DuckDB would fold into a constant at many times the size."""
    return b"\n".join(map(msgspec.json.encode, rows)).decode()


def _text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeError:
        raise LogError("A session cannot be stored: its log is not UTF-8 text.") from None

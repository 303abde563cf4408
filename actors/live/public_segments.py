"""Live sessions as the dashboards and SQL get them: only what a spectator sees."""

import threading
import time
from collections.abc import Sequence

import msgspec

from actors.live.record import Cursor, TableRecord
from engine.kernel.acquaintance import met_teams
from engine.kernel.knowledge import witnessed
from engine.kernel.replay import outcome_of
from events.log import record_lines
from events.store import Entry, Segment, build_segment

# With many busy tables, one call renews the oldest copies that it has time for.
_RENEWING_SECONDS = 0.5


class PublicSegments:
    """Called from threads, since building a segment takes a DuckDB query."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        # Oldest first.
        self._segments: dict[str, Segment] = {}

    def of(self, records: Sequence[TableRecord]) -> list[Segment]:
        live = {record.session: record for record in records if record.seq}
        with self._lock:
            kept = self._segments = {s: copy for s, copy in self._segments.items() if s in live}
            stale = [s for s, copy in kept.items() if copy.summaries[0].events != live[s].seq]
            deadline = time.monotonic() + _RENEWING_SECONDS
            for session in [*(session for session in live if session not in kept), *stale]:
                if session in kept and time.monotonic() > deadline:
                    break
                kept.pop(session, None)
                kept[session] = _public_segment(live[session])
            return list(kept.values())


def _public_segment(record: TableRecord) -> Segment:
    cursor, scenario = Cursor(record.rules, record.events), record.rules.scenario
    lines = [
        msgspec.json.encode(witnessed(state, event, None))
        for _, event, state in cursor.advance(record.seq)
    ]
    teams = met_teams(cursor.state, None)
    header = {
        "format": record.header.format,
        "rules_version": record.header.rules_version,
        "scenario": {
            "rules": scenario.rules,
            "team": {name: {"players": scenario.team[name].players} for name in teams},
        },
    }
    log = record_lines(msgspec.json.encode(header), lines)
    return build_segment(
        record.session.partition("-")[0], [Entry(0, log, outcome_of(cursor.state))]
    )

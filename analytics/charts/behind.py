"""The sessions behind a figure."""

from typing import Annotated, Any, Literal

from attrs import asdict, frozen
from msgspec import Meta

from analytics.database import Database

Name = Annotated[str, Meta(max_length=200)]

# What an event must be like, for each field of a Selection that is set.
_EVENT_TESTS = {
    "kind": "kind = $kind",
    "actor": "actor = $actor",
    "target": "target = $target",
    "action": "action = $action",
    "resource": "if(kind = 'recover', data ->> 'resource', NULL) = $resource",
    "stage": "if(kind = 'stage', data ->> 'number', NULL) = $stage::VARCHAR",
}
_SESSION_TESTS = {
    "winner": "winner = $winner",
    "result": "if(winner IS NOT NULL, 'won', if(finished, 'draw', 'open')) = $result",
    "rounds": "rounds = $rounds",
}


@frozen(kw_only=True)
class Selection:
    """Sessions with a certain result, and with events of a certain sort. Any field may be unset."""

    winner: Name | None = None
    result: Literal["won", "draw", "open"] | None = None
    rounds: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None
    kind: Name | None = None
    actor: Name | None = None
    target: Name | None = None
    action: Name | None = None
    resource: Name | None = None
    stage: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None

    def chosen(self) -> dict[str, Any]:
        tests = _EVENT_TESTS | _SESSION_TESTS
        given = asdict(self).items()
        return {key: value for key, value in given if key in tests and value is not None}


def sessions_behind(
    database: Database, run: str, selection: Selection, limit: int, offset: int
) -> tuple[list[dict[str, Any]], int]:
    """A page of them and their number. Those with the most such events come first.

    `times` counts those events, `amount` sums them, and `seq` is the largest.
    """
    chosen = selection.chosen()
    of_events = [test for key, test in _EVENT_TESTS.items() if key in chosen]
    of_sessions = [test for key, test in _SESSION_TESTS.items() if key in chosen]
    matches = f"""JOIN (
        SELECT session, count(*) AS times, sum(amount)::BIGINT AS amount,
            arg_max(seq, (coalesce(amount, 0), -seq)) AS seq
        FROM events WHERE run = $run AND {" AND ".join(of_events)} GROUP BY session
    ) USING (session)"""
    counts = "times, amount, seq" if of_events else "NULL AS times, NULL AS amount, NULL AS seq"
    [found] = database.query(
        f"""WITH chosen AS MATERIALIZED (
            SELECT session, index, winner, finished, rounds, events, {counts}
            FROM sessions {matches if of_events else ""}
            WHERE {" AND ".join(["run = $run", *of_sessions])}
        )
        SELECT (SELECT count(*) FROM chosen) AS total, (
            SELECT list(page ORDER BY times DESC, index) FROM (
                FROM chosen ORDER BY times DESC, index LIMIT $limit OFFSET $offset
            ) AS page
        ) AS page""",
        {"run": run, "limit": limit, "offset": offset, **chosen},
    )
    return found["page"] or [], found["total"]

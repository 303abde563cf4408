"""Lists and queries what a store holds."""

from typing import Any

from analytics.database import Database, Result
from events.store import Run, Store


def describe_run(run: Run) -> dict[str, Any]:
    return {
        "run": run.id,
        "source": run.source,
        "scenario": run.scenario,
        "created": run.created.isoformat(timespec="seconds"),
        "seed": None if run.seed is None else int(run.seed),
        "sessions": run.stored,
        "finished": run.finished,
    }


def list_runs(store: Store) -> list[dict[str, Any]]:
    """Newest first."""
    return [describe_run(run) for run in reversed(store.runs())]


def list_sessions(
    store: Store,
    run_id: str,
    *,
    winner: str | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> list[dict[str, Any]]:
    """`winner` is a team, or "draw"."""
    run = store.run(run_id)
    with Database(store, [run.id]) as database:
        return database.query(
            """
            SELECT session, run, index, seed, winner, rounds, events, decisions, finished, parent
            FROM sessions
            WHERE $winner IS NULL OR coalesce(winner, if(finished, 'draw', NULL)) = $winner
            ORDER BY index LIMIT $limit OFFSET $offset
            """,
            {"winner": winner, "limit": limit, "offset": offset},
        )


def select(store: Store, sql: str, *, max_rows: int, seconds: float) -> Result:
    with Database(store) as database:
        return database.select(sql, max_rows=max_rows, seconds=seconds)

"""Lists and queries what a store holds."""

from collections.abc import Sequence
from typing import Any

from analytics.database import Database, Result
from events.errors import TurnwrightError, suggestion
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
    if winner is not None and winner != "draw":
        _require_team(store, run, winner)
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


def _require_team(store: Store, run: Run, name: str) -> None:
    from turnwright.operations.results import rules_of

    teams = rules_of(store, run).scenario.team
    if name not in teams:
        hint = suggestion(name, [*teams, "draw"])
        raise TurnwrightError(f"The run {run.id} has no team {name[:80]!r}. {hint}")


def select(
    store: Store, sql: str, *, max_rows: int, seconds: float, runs: Sequence[str] = ()
) -> Result:
    """The views hold the whole store, or only `runs`."""
    with Database(store, [store.run(name).id for name in runs] or None) as database:
        return database.select(sql, max_rows=max_rows, seconds=seconds)

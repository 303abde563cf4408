"""Lists and queries what a store holds."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from analytics.database import Database, QueryResult
from events.errors import TurnwrightError, suggestion
from events.store import Run, Store
from turnwright.operations.records.stored import RECORD

_WITH_EVENINGS = ", evening, title FROM sessions JOIN evenings USING (run, session)"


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
    draws: bool = False,
    limit: int | None = None,
) -> list[dict[str, Any]]:
    """`winner` is a team. Where no team has that name, "draw" asks for the `draws`."""
    run = store.run(run_id)
    if winner is not None and draws:
        raise TurnwrightError("A drawn session has no winner. Give --winner or --draws, not both.")
    if winner is not None and not _is_team(store, run, winner):
        winner, draws = None, True
    with Database(store, [run.id]) as database:
        return database.query(
            f"""
            SELECT session, run, index, seed, winner, rounds, events, decisions, finished, parent
            {_WITH_EVENINGS if run.source == RECORD else "FROM sessions"}
            WHERE if($draws, finished AND winner IS NULL, $winner IS NULL OR winner = $winner)
            ORDER BY index LIMIT $limit
            """,
            {"winner": winner, "draws": draws, "limit": limit},
        )


def _is_team(store: Store, run: Run, name: str) -> bool:
    from turnwright.operations.results import rules_of

    teams = rules_of(store, run).scenario.team
    if name not in teams and name != "draw":
        hint = f"{suggestion(name, teams)} For drawn sessions, use --draws."
        raise TurnwrightError(f"The run {run.id} has no team {name[:80]!r}. {hint}")
    return name in teams


def delete_run(store: Store, run_id: str) -> dict[str, Any]:
    """`bytes_left` is the size of those of its files that are still on the disk."""
    run = store.run(run_id)
    files = store.files_of(run.id)
    deleted, left = store.delete(run.id), 0
    for path in files:
        with suppress(OSError):
            left += path.stat().st_size
    return describe_run(deleted) | {"bytes_left": left}


def select(
    store: Store, sql: str, *, max_rows: int, seconds: float, runs: Sequence[str] = ()
) -> QueryResult:
    """The views hold the whole store, or only `runs`."""
    with Database(store, [store.run(name).id for name in runs] or None) as database:
        return database.select(sql, max_rows=max_rows, seconds=seconds)

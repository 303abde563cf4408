"""The store's runs with their results, a page at a time."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from analytics.charts.sections import outcomes
from analytics.charts.source import Row, remember, version_of
from analytics.comparisons.group import Group
from analytics.database import Database
from analytics.sql.statements import statement
from events.store import Run, Segment, Store
from turnwright.operations.stored import describe_run

# Gives the public part of the sessions that are being played.
Live = Callable[[], Sequence[Segment]]


def overview_of_runs(
    store: Store, limit: int, offset: int, live: Live = tuple, *, folded: bool = False
) -> tuple[list[dict[str, Any]], int, list[str]]:
    """A page of runs with their results, newest first; how many there are; and what is left out.

    When `folded`, an experiment is one row, its baseline, which counts its `variants` and
    is finished when they all are. A key of a run's `results` is one of its `teams`, or no team.
    """
    runs = store.runs()[::-1]
    stored = {run.id for run in runs}
    baselines = {run.id: _baseline(run) for run in runs} if folded else {}
    tucked = {run: to for run, to in baselines.items() if to != run and to in stored}
    variants = Counter(tucked.values())
    unfinished = {tucked.get(run.id, run.id) for run in runs if not run.finished}
    # Between two values of a tune, every run that it has is finished.
    tunes = (run for run in runs if run.id in variants and run.details.get("experiment") == "tune")
    unfinished |= {run.id for run in tunes if not Group.of(run, runs[::-1]).finished}
    runs = [run for run in runs if run.id not in tucked]
    playing = [segment.run for segment in reversed(live()) if segment.run not in stored]
    rows: list[Row] = [
        describe_live(run) | {"results": {}, "teams": []}
        for run in playing[offset : offset + limit]
    ]
    shown = runs[max(offset - len(playing), 0) :][: limit - len(rows)]
    notices = list(filter(None, [store.unlisted_notice()]))
    if not shown:
        return rows, len(playing) + len(runs), notices
    ids = [run.id for run in shown]
    with Database(store, ids, skip_damaged=True) as database:
        sql = statement("charts/sql/outcomes", runs=ids)
        found = remember((version_of(database, shown), sql), lambda: database.query(sql))
    for run in shown:
        own = [row for row in found if row["run"] == run.id]
        winners = [row["winner"] for row in own if row["winner"]]
        teams = dict.fromkeys([*run.details.get("scenario", {}).get("team", ()), *winners], 0)
        row = describe(run) | {"results": teams | outcomes.tally(own, teams), "teams": list(teams)}
        whole = {"variants": variants[run.id], "finished": run.id not in unfinished}
        rows.append(row | whole if folded else row)
    return rows, len(playing) + len(runs), [each.message for each in database.damage] + notices


def _baseline(run: Run) -> str:
    baseline: str = run.details.get("group", run.id) if run.source == "playtest" else run.id
    return baseline


def describe(run: Run) -> dict[str, Any]:
    labels = {key: run.details.get(key) for key in ("experiment", "variant", "overrides", "title")}
    return (
        describe_run(run) | labels | {"planned": run.planned, "notes": run.details.get("notes", [])}
    )


def describe_live(run_id: str) -> dict[str, Any]:
    unknown = dict.fromkeys(("created", "seed", "experiment", "variant", "overrides", "title"))
    counts = {"sessions": 1, "planned": 1, "finished": False, "notes": []}
    return {"run": run_id, "source": "live", "scenario": "Live table", **counts, **unknown}

"""Commands that list, query and tidy the store."""

import json
from datetime import datetime
from typing import Annotated

import typer

from turnwright.cli.options import DEFAULT_STORE, JsonOption, RunArgument, StoreOption
from turnwright.cli.output import say, show_json, show_table, warn

commands = typer.Typer()
_ROWS_ON_SCREEN = 50


@commands.command()
def runs(store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False) -> None:
    """List the stored runs, newest first."""
    from events.store import Store
    from turnwright.operations.stored import list_runs

    found = list_runs(Store(store))
    if as_json:
        show_json(found)
    elif not found:
        say(f"Nothing is stored in {store} yet. Try: turnwright playtest rings-mirror")
    else:
        show_table(
            ("Run", "Scenario", "Source", "Sessions", "Seed", "When", ""),
            (
                (
                    *(
                        run["run"],
                        run["scenario"],
                        run["source"],
                        f"{run['sessions']:,}",
                        run["seed"],
                    ),
                    f"{datetime.fromisoformat(run['created']).astimezone():%Y-%m-%d %H:%M}",
                    "" if run["finished"] else "unfinished",
                )
                for run in found
            ),
        )


@commands.command()
def sessions(
    run: RunArgument = "latest",
    winner: Annotated[
        str | None, typer.Option(metavar="TEAM", help="Only those that it won, or 'draw'.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, max=10**9, help="[default: 50, or all with --json]")
    ] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """List a run's sessions."""
    from events.store import Store
    from turnwright.operations.stored import list_sessions

    if as_json:
        return show_json(list_sessions(Store(store), run, winner=winner, limit=limit))
    limit = limit or _ROWS_ON_SCREEN
    found = list_sessions(Store(store), run, winner=winner, limit=limit + 1)
    show_table(
        ("Session", "Winner", "Rounds", "Events"),
        (
            (
                each["session"],
                each["winner"] or ("(draw)" if each["finished"] else "(open)"),
                each["rounds"],
                each["events"],
            )
            for each in found[:limit]
        ),
    )
    if len(found) > limit:
        say(f"These are the first {limit:,}; --limit shows more.")
    return None


@commands.command()
def sql(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="One DuckDB SELECT.")],
    run: Annotated[
        list[str] | None,
        typer.Option("--run", metavar="RUN", help="Look at this run alone. Repeatable."),
    ] = None,
    rows: Annotated[int, typer.Option(min=1, max=10**6, help="The most rows to return.")] = 100_000,
    seconds: Annotated[int, typer.Option(min=1, max=3600, help="The time limit.")] = 60,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Query the logs. The main views are sessions, events, rolls and history."""
    from events.store import Store
    from turnwright.operations.stored import select

    result = select(Store(store), query, max_rows=rows, seconds=seconds, runs=run or ())
    if as_json:
        show_json([dict(zip(result.columns, row, strict=True)) for row in result.rows])
    else:
        show_table(result.columns, ([_cell(value) for value in row] for row in result.rows))
    if result.truncated:
        warn(f"These are the first {len(result.rows):,} rows. Narrow the query, or raise --rows.")


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value


@commands.command()
def delete(
    run: RunArgument, store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False
) -> None:
    """Remove a run and its sessions for good."""
    from events.store import Store
    from turnwright.operations.stored import describe_run

    deleted = Store(store).delete(run)
    if as_json:
        show_json(describe_run(deleted))
    else:
        say(f"Deleted the run {deleted.id}: {deleted.stored:,} sessions of {deleted.scenario}.")


@commands.command()
def compact(store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False) -> None:
    """Merge the store's small files. It is safe while others use the store."""
    from events.store import Store

    fewer = Store(store).compact()
    if as_json:
        show_json({"segments_removed": fewer})
    else:
        say("Merged the store's small files." if fewer else "There was nothing to merge.")

"""Commands that list, query and tidy the store."""

import json
from typing import Annotated

import typer

from analytics.sql.limits import MOST_ROWS, USUAL_ROWS, USUAL_SECONDS
from engine.words import counted
from turnwright.cli.declaring import command
from turnwright.cli.options import Common, RunArgument
from turnwright.cli.output import FOUND_SOMETHING, progress_bar, say, show_json, show_table, warn

_ROWS_ON_SCREEN = 50


@command
def runs(common: Common) -> None:
    """List the stored runs, newest first."""
    from turnwright.cli.printing.listings import show_runs
    from turnwright.operations.stored import list_runs

    common.show(list_runs(common.store), show_runs, common.store)


@command
def sessions(
    common: Common,
    run: RunArgument = "latest",
    winner: Annotated[
        str | None, typer.Option(metavar="TEAM", help="Only those that this team won.")
    ] = None,
    draws: Annotated[bool, typer.Option("--draws", help="Only those that were drawn.")] = False,
    limit: Annotated[
        int | None, typer.Option(min=1, max=10**9, help="[default: 50, or all with --json]")
    ] = None,
) -> None:
    """List a run's sessions."""
    from turnwright.cli.printing.listings import show_sessions
    from turnwright.operations.stored import list_sessions

    if common.as_json:
        return show_json(list_sessions(common.store, run, winner=winner, draws=draws, limit=limit))
    limit = limit or _ROWS_ON_SCREEN
    found = list_sessions(common.store, run, winner=winner, draws=draws, limit=limit + 1)
    show_sessions(found[:limit])
    if len(found) > limit:
        say(f"These are the first {limit:,}; --limit shows more.")
    return None


@command
def sql(
    common: Common,
    query: Annotated[str, typer.Argument(metavar="QUERY", help="One DuckDB SELECT.")],
    run: Annotated[
        list[str] | None,
        typer.Option("--run", metavar="RUN", help="Look at this run alone. Repeatable."),
    ] = None,
    rows: Annotated[
        int, typer.Option(min=1, max=MOST_ROWS, help="The most rows to return.")
    ] = USUAL_ROWS,
    seconds: Annotated[int, typer.Option(min=1, max=3600, help="The time limit.")] = USUAL_SECONDS,
) -> None:
    """Query the logs. The main views are sessions, events, rolls, dice and history."""
    from turnwright.operations.stored import select

    result = select(common.store, query, max_rows=rows, seconds=seconds, runs=run or ())
    if common.as_json:
        show_json(result.records())
    else:
        show_table(result.columns, ([_cell(value) for value in row] for row in result.rows))
    if result.truncated:
        advice = result.advice("--rows" if rows < MOST_ROWS else None)
        warn(f"These are the first {len(result.rows):,} rows. {advice}")


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value


@command
def delete(common: Common, run: RunArgument) -> None:
    """Remove a run and its sessions for good."""
    from turnwright.operations.printed_commands import command_for
    from turnwright.operations.stored import delete_run

    deleted = delete_run(common.store, run)
    if common.as_json:
        return show_json(deleted)
    held = counted(deleted["sessions"], "session")
    say(f"Deleted the run {deleted['run']}: {held} of {deleted['scenario']}.")
    if deleted["bytes_left"]:
        again = command_for(common.store, "compact")
        say(
            f"{deleted['bytes_left']:,} bytes of the files that held it could not be removed yet. "
            "Another program may be reading them, or they hold other runs too and could not be "
            f"written again, as on a full disk. To try again: {again}"
        )
    return None


@command
def compact(common: Common) -> None:
    """Merge the store's small files. It is safe while others use the store."""
    fewer = common.store.compact()
    if common.as_json:
        show_json({"segments_removed": fewer})
    else:
        say("Merged the store's small files." if fewer else "There was nothing to merge.")


@command
def repair(
    common: Common,
    undelete: Annotated[
        list[str] | None,
        typer.Option(metavar="RUN", help="Bring back a deleted run whose files are here."),
    ] = None,
) -> None:
    """Rebuild the store's catalog from its files. It deletes no session."""
    from turnwright.cli.printing.repairs import show_repair
    from turnwright.operations.repair import repair

    with progress_bar("Checking files") as progress:
        result = repair(common.store, undelete or (), progress)
    common.show(result, show_repair, common.store)
    if not result["whole"]:
        raise typer.Exit(FOUND_SOMETHING)

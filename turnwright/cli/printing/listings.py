"""The store's runs, and a run's sessions."""

from datetime import datetime
from typing import Any

from events.store import Store
from turnwright.cli.output import say, show_table
from turnwright.operations.printed_commands import command_for

Json = dict[str, Any]


def show_runs(runs: list[Json], store: Store) -> None:
    if not runs:
        first = command_for(store, "playtest", "rings-mirror")
        return say(f"Nothing is stored in {store.path} yet. Try: {first}")
    headers = "Run", "Scenario", "Source", "Sessions", "Seed", "When", ""
    return show_table(headers, map(_run, runs))


def _run(run: Json) -> tuple[object, ...]:
    when = f"{datetime.fromisoformat(run['created']).astimezone():%Y-%m-%d %H:%M}"
    count, mark = f"{run['sessions']:,}", "" if run["finished"] else "unfinished"
    return run["run"], run["scenario"], run["source"], count, run["seed"], when, mark


def show_sessions(sessions: list[Json]) -> None:
    if sessions and "evening" in sessions[0]:
        rows = ((row["session"], row["title"], f"{row['events']:,}") for row in sessions)
        show_table(("Session", "Evening", "Events"), rows)
    else:
        show_table(("Session", "Result", "Winner", "Rounds", "Events"), map(_session, sessions))


def _session(each: Json) -> tuple[object, ...]:
    result = "won" if each["winner"] else "drawn" if each["finished"] else "open"
    return each["session"], result, each["winner"], each["rounds"], each["events"]

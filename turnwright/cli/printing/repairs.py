"""What the command line says about a store that needs repair, and about a repair."""

from typing import Any

from engine.words import counted, listed
from events.store import Store
from turnwright.cli.output import say, show_table
from turnwright.operations.printed_commands import command_for

_CATALOG = {
    "missing": "The catalog was missing or empty, so a new one was made.",
    "damaged": "The catalog was damaged, so a new one was made.",
}
_UNKNOWN = {
    "name": "the scenario's name",
    "time": "when it was played (the time shown is its file's)",
    "seed": "its seed",
    "sessions planned": "how many sessions were planned",
    "experiment": "whether it was part of an experiment",
    "chances": "the chances that were measured",
    "file": "the file that it came from",
    "what was skipped": "what its import skipped",
    "merged names": "which of its names were merged",
    "source": "whether it was an audit, a live table or a playtest",
    "violations": "any violations that an audit found",
}


def show_repair(result: dict[str, Any], store: Store) -> None:
    if result["catalog"] in _CATALOG:
        say(_CATALOG[result["catalog"]])
    if result["restored"]:
        _show_restored(result["restored"])
    for run in result["deleted"]:
        say(f"The run {run} was deleted, so it is left out.")
    if result["deleted"]:
        say("--undelete RUN brings one back, if its files are still in segments/.")
        say("Any such files go at the next playtest, delete or compact.")
    for run in result["not_found"]:
        say(f"No file holds the session of the run {run}: it is lost, or was never stored.")
    for lost in result["lost"]:
        state = "It is listed as unfinished" if lost["listed"] else "It is not listed"
        say(f"Lost: {counted(lost['sessions'], 'session')} of the run {lost['run']}. {state}.")
    if result["lost"]:
        say("If you have a backup, copy its segments/ files into the store and repair again.")
        resume = command_for(store, "playtest", "--resume", "RUN")
        say(f"Or, for a playtest that this version began: {resume}")
    if result["set_aside"]:
        say("These files cannot be used, and were moved out of the way:")
        for path in result["set_aside"]:
            say(f"  {path}")
    if not result["changed"] and result["whole"]:
        say("There was nothing to repair.")
    holds = f"{counted(result['sessions'], 'session')} in {counted(result['runs'], 'run')}"
    say(f"The store lists {holds}.")
    if result["restored"]:
        say(f"To check them against the rules: {command_for(store, 'verify')}")


def _show_restored(runs: list[dict[str, Any]]) -> None:
    show_table(
        ("Run", "Scenario", "Source", "Sessions restored"),
        ((run["run"], run["scenario"], run["source"], f"{run['sessions']:,}") for run in runs),
    )
    alike: dict[tuple[str, ...], list[str]] = {}
    for run in runs:
        if run["unknown"]:
            alike.setdefault(tuple(run["unknown"]), []).append(run["run"])
    for unknown, ids in alike.items():
        say(f"Not known of {listed(ids)}: {'; '.join(_UNKNOWN[key] for key in unknown)}.")
    if alike:
        say("Only the catalog held that. If you find a copy of it, put it back and repair again.")

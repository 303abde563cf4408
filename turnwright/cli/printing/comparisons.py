"""The results of an experiment as text."""

import re
from typing import Any

from analytics.comparisons.conclusion import conclude
from analytics.comparisons.headlines import runs_of
from engine.words import counted, tallied
from events.store import Store
from turnwright.cli.output import heading, say, show_table, warn
from turnwright.cli.printing.warnings import warn_of_forfeits, warn_of_gaps, warn_of_loops
from turnwright.operations.experiments.conclusion import conclusion
from turnwright.operations.printed_commands import command_for, with_store_and_rules

_REPLAY = re.compile(r"turnwright replay \w+-\d+")


def show_comparison(found: dict[str, Any], store: Store) -> None:
    runs = runs_of(found)
    answer = conclude(found, found["resume"] and command_for(store, *found["resume"]))
    least, most = (pick((run["sessions"] for run in runs), default=0) for pick in (min, max))
    sessions = f"{least:,} to " * (least != most) + tallied(most, "session")
    say(
        f"{found['experiment'].capitalize()} {found['group']}: {found['scenario']}, "
        f"{counted(len(runs), 'run')} of {sessions} on the same dice "
        f"(seed {found['seed']})."
    )
    for note in found["notes"]:
        warn(note)
    if (table := answer.table) and table.rows:
        heading(table.title)
        show_table(table.headers, table.rows)
        if table.note:
            say(f"\n{table.note}")
    for remark in answer.remarks:
        heading(remark.title)
        for line in remark.lines:
            say(_REPLAY.sub(lambda command: with_store_and_rules(command[0], store), line))
    heading("Verdict")
    say(answer.verdict)
    for fact in answer.facts:
        say(f"  {fact.label}: {fact.value} {fact.note}".rstrip())
    for warning in answer.warnings:
        warn(f"Warning: {warning}")
    for run in runs:
        warn_of_forfeits(run["forfeits"][:1], f"in {run['label']}, ")
        warn_of_loops(run["loops"], f"in {run['label']}, ")
    warn_of_gaps(found["not_played"])


def show_membership(store: Store, run_id: str) -> None:
    """Below one run's results, so that they are not taken for its experiment's answer."""
    if kind := store.run(run_id).details.get("experiment"):
        noun = {"compare": "comparison", "difficulty": "test of difficulty"}.get(kind, kind)
        heading(f"The {noun} that this run is part of")
        say(conclusion(store, run_id).verdict)
        say(f"To see all of it: {command_for(store, 'comparison', run_id)}")

"""The command to run first."""

from pathlib import Path
from typing import Annotated

import typer

from turnwright.cli.declaring import command
from turnwright.cli.options import Common, WorkersOption
from turnwright.cli.output import heading, progress_bar, say, show_json


@command
def demo(
    common: Common,
    sessions: Annotated[int, typer.Option("-n", "--sessions", help="How many to play.")] = 200,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same sessions.")] = 1,
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FILE", help="Where to write the report.")
    ] = Path("caravan-report.html"),
    workers: WorkersOption = None,
) -> None:
    """Playtest a campaign, explain one turn, and write a report."""
    from actors.workers import Workers
    from turnwright.cli.printing.explanations import show_explanation
    from turnwright.cli.printing.results import show_results
    from turnwright.operations.demo import SCENARIO, demo
    from turnwright.operations.playtest import PlaySettings
    from turnwright.operations.printed_commands import command_for
    from turnwright.web.reports.run_report import write_report

    with Workers(workers) as pool, progress_bar(SCENARIO) as progress:
        shown = demo(PlaySettings(common.store, pool, sessions, seed, progress=progress))
        write_report(common.store, shown["run"], output)
    if common.as_json:
        return show_json(shown | {"report": str(output)})
    show_results(shown, common.store)
    heading(f"One turn of session {shown['session']}, replayed from its log")
    show_explanation(shown["explanation"], with_rules=False)
    say(f"\n{shown['map']}")
    heading("What to try next")
    for words, gives in (
        (f"replay {shown['session']}", "that whole day, as a story"),
        ("new my-fight", "a scenario of your own to edit"),
        (f"compare {SCENARIO} -n 300 --vs options.aubaine.short_rests=3", "does a rule matter?"),
        ("serve", "dashboards, replays and live tables"),
    ):
        say(f"  {command_for(common.store, *words.split())}   # {gives}")
    return say(f"\nThe report is in {output}. Open it in a browser.")

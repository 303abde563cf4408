"""Commands that say what stored runs found."""

from typing import Annotated

import typer

from turnwright.cli.declaring import command
from turnwright.cli.options import (
    ClusterOption,
    Common,
    RunArgument,
    TimeLimitOption,
    WorkersOption,
)
from turnwright.cli.output import say, show_json
from turnwright.cli.playing import PlayOptions


@command
def comparison(common: Common, run: RunArgument = "latest") -> None:
    """Show a compare, sweep or any other experiment again. Name any of its runs."""
    from turnwright.cli.printing.comparisons import show_comparison
    from turnwright.operations.experiments.conclusion import comparison

    found = comparison(common.store, run, with_results=common.as_json)
    common.show(found, show_comparison, common.store)


@command
def findings(
    common: Common,
    run: RunArgument = "latest",
    settle: Annotated[
        bool, typer.Option("--settle", help="Play without each action that is under suspicion.")
    ] = False,
    worth: Annotated[
        bool, typer.Option("--worth", help="Play without each of the scenario's own rules.")
    ] = False,
    sessions: Annotated[
        int | None, typer.Option("-n", "--sessions", help="For each such run. [default: 1000]")
    ] = None,
    with_sql: Annotated[bool, typer.Option("--sql", help="Show the query behind each.")] = False,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    time_limit: TimeLimitOption = None,
    policy: Annotated[
        list[str] | None,
        typer.Option(metavar="TEAM=FILE.py:CLASS", help="To settle, name the run's bots again."),
    ] = None,
) -> None:
    """List what a run turned up, with evidence and sessions to see."""
    from turnwright.cli.printing.findings import show_findings
    from turnwright.cli.printing.warnings import warn_of_loops
    from turnwright.operations import findings as operations

    if settle or worth:
        playing = PlayOptions(
            workers=workers,
            cluster=cluster,
            time_limit=time_limit,
            policy=policy,
            store=common.store,
        )
        with playing.settings(sessions) as settings:
            found = operations.settle(settings, run, actions=settle, worth=worth)
    else:
        found = operations.findings(common.store, run)
    if common.as_json:
        show_json(found)
    else:
        say(f"Run {found['run']} of {found['scenario']}.")
        show_findings(found["findings"], common.store, with_sql=with_sql)
        endless = (each for each in found["findings"] if each["kind"] == "endless_rules")
        warn_of_loops([each["evidence"] for each in endless])

"""Commands for a log that was imported from a real table."""

from typing import Annotated

import typer

from events.errors import TurnwrightError
from turnwright.cli.declaring import command
from turnwright.cli.options import Common, RunArgument, SecretsOption
from turnwright.cli.output import FOUND_SOMETHING
from turnwright.cli.playing import StartOptions


@command
def disputes(
    common: Common,
    run: Annotated[
        str, typer.Argument(metavar="RUN|SESSION", help="An imported log, or one evening of it.")
    ] = "latest",
    scenario: Annotated[
        str | None,
        typer.Option("--scenario", metavar="SCENARIO", help="Take missing ACs from its sheets."),
    ] = None,
    secrets: SecretsOption = False,
) -> None:
    """Check an imported log's totals, hits and damage."""
    from engine.scenario.load import load
    from turnwright.cli.printing.records import show_disputes
    from turnwright.operations.records.disputes import disputes

    result = disputes(
        common.store, run, rules=load(scenario) if scenario else None, secrets=secrets
    )
    common.show(result, show_disputes)
    if result["wrong"]:
        raise typer.Exit(FOUND_SOMETHING)


@command
def names(
    common: Common,
    run: RunArgument = "latest",
    chosen: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="The names to merge or unmerge.")
    ] = None,
    into: Annotated[
        str | None, typer.Option(metavar="NAME", help="Merge them into this character.")
    ] = None,
    unmerge: Annotated[bool, typer.Option("--unmerge", help="Undo their merging.")] = False,
    secrets: SecretsOption = False,
) -> None:
    """List an imported log's characters, or merge their names."""
    from turnwright.cli.printing.records import show_names
    from turnwright.operations.records.names import list_names, merge_names, unmerge_names

    if bool(chosen) != (into is not None) + unmerge:
        raise TurnwrightError("Give the names after the run, and then --into NAME or --unmerge.")
    if chosen and into is not None:
        merge_names(common.store, run, chosen, into)
    elif chosen:
        unmerge_names(common.store, run, chosen)
    common.show(list_names(common.store, run, secrets=secrets), show_names, common.store)


@command
def unusual(
    playing: StartOptions,
    run: Annotated[str, typer.Argument(metavar="RUN", help="An imported log.")],
    scenario: Annotated[
        str, typer.Argument(metavar="SCENARIO", help="That fight as a scenario, or its playtest.")
    ],
    fight: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="[default: the one whose names fit]")
    ] = None,
    sessions: Annotated[
        int | None, typer.Option("-n", "--sessions", help="How many to play. [default: 1000]")
    ] = None,
    secrets: SecretsOption = False,
) -> None:
    """Set a real fight beside its simulations: how unusual was it?"""
    from turnwright.cli.printing.records import show_unusual
    from turnwright.operations.experiments.variants import Subject
    from turnwright.operations.records.unusual import unusual

    subject = Subject(scenario, playing.overrides or (), playing.policy or ())
    with playing.settings(sessions) as settings:
        found = unusual(settings, run, subject, fight, secrets=secrets)
    playing.show(found, show_unusual)

"""Commands that look into one session."""

from pathlib import Path
from typing import Annotated

import typer

from turnwright.cli.options import (
    DEFAULT_STORE,
    JsonOption,
    ScenarioArgument,
    SetOption,
    StoreOption,
)
from turnwright.cli.output import FOUND_SOMETHING, show_json

commands = typer.Typer()


@commands.command()
def audit(
    scenario: ScenarioArgument,
    table: Annotated[Path, typer.Argument(metavar="TABLE", help="A table log: CSV or xlsx.")],
    overrides: SetOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Check a real table's record against the rules, and store it as a session."""
    from engine.scenario.load import load
    from events.store import Store
    from turnwright.operations.audit import audit

    result = audit(Store(store), load(scenario, overrides or ()), table.read_bytes(), str(table))
    show_json(result)
    if result["violations"]:
        raise typer.Exit(FOUND_SOMETHING)

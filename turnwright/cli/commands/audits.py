"""Commands for the record of a real table."""

from pathlib import Path
from typing import Annotated

import typer

from turnwright.cli.declaring import command
from turnwright.cli.options import Common, ScenarioArgument, SetOption
from turnwright.cli.output import FOUND_SOMETHING, say, show_json

_MOST_EXPLAINED = 50


@command
def audit(
    common: Common,
    scenario: ScenarioArgument,
    table: Annotated[Path, typer.Argument(metavar="TABLE", help="A table log: CSV or xlsx.")],
    apply: Annotated[
        bool, typer.Option("--apply", help="Let what the table did stand, as the GM's rulings.")
    ] = False,
    no_map: Annotated[
        bool,
        typer.Option("--no-map", help="Need no board; leave range, sight and moves unchecked."),
    ] = False,
    overrides: SetOption = None,
) -> None:
    """Check a real table's record against the rules, and store it."""
    from engine.scenario.load import load
    from turnwright.cli.printing.audits import show_audit
    from turnwright.operations.audit import audit, read_table_file
    from turnwright.operations.explain import explain_events

    rules = load(scenario, overrides or (), no_map=no_map)
    data = read_table_file(table)
    result = audit(common.store, rules, data, str(table), apply=apply, no_map=no_map)
    if common.as_json:
        show_json(result)
    else:
        causes = [each["seq"] for each in result["violations"] if each["follows"] is None]
        actions = explain_events(common.store, result["session"], causes[:_MOST_EXPLAINED])
        show_audit(result, actions, common.store)
    if result["violations"]:
        raise typer.Exit(FOUND_SOMETHING)


@command
def template(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Ending in .xlsx or .csv.")] = Path(
        "table-log.xlsx"
    ),
) -> None:
    """Write a blank table log, to fill in and then audit."""
    from engine.audit.template import template_csv, template_xlsx
    from events.output import write_file
    from turnwright.operations.printed_commands import command_line

    content = template_xlsx() if file.suffix.lower() == ".xlsx" else template_csv()
    write_file(file, content, replace=False)
    say(f"Wrote {file}. When it is filled in: {command_line('audit', 'SCENARIO', str(file))}")

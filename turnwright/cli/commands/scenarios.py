"""Commands about scenarios and rules."""

import json
from pathlib import Path
from typing import Annotated

import typer

from turnwright.cli.declaring import command
from turnwright.cli.options import JsonOption, ScenarioArgument, SetOption
from turnwright.cli.output import say, show_json
from turnwright.operations.output_paths import check_output


@command
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The file to write, as NAME.toml.")],
    source: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="BUNDLED",
            help="The scenario to copy. [default: NAME if it is bundled, else rings-ambush]",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Copy a bundled scenario, with its comments, to start your own."""
    from turnwright.operations import scenarios
    from turnwright.operations.printed_commands import command_line

    made = scenarios.new(name, source)
    if as_json:
        return show_json(made)
    file = made["file"]
    say(f"Wrote {file}, a copy of {made['from']}. Edit it, and then:")
    return say(f"  {command_line('check', file)}\n  {command_line('playtest', file)}")


@command
def check(
    scenario: ScenarioArgument, overrides: SetOption = None, as_json: JsonOption = False
) -> None:
    """List every fault in a scenario, or say what it holds."""
    from turnwright.cli.printing.scenarios import show_scenario
    from turnwright.operations import scenarios

    found = scenarios.check(scenario, overrides or ())
    (show_json if as_json else show_scenario)(found)


@command
def schema(
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write it to this file.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Print the JSON Schema of scenarios and rule files."""
    from engine.scenario.schema import scenario_schema
    from events.output import write_file

    if output is None:
        return show_json(scenario_schema())
    check_output(output, ".json")
    write_file(output, json.dumps(scenario_schema(), indent=2).encode() + b"\n")
    if as_json:
        return show_json({"file": str(output)})
    return say(f"Wrote {output}. Begin a file beside it with the line: #:schema ./{output.name}")


@command
def rules(
    wanted: Annotated[
        str | None,
        typer.Argument(metavar="[ID]", help="A rule, its start (ruins), an option or a ruleset."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show the rules, with their origins, options and defaults."""
    from turnwright.cli.printing.scenarios import show_rulebook
    from turnwright.operations import scenarios

    found = scenarios.describe_rules(wanted)
    (show_json if as_json else show_rulebook)(found)

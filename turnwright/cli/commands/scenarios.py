"""Commands about scenarios and rules."""

import json
import shutil
import textwrap
from pathlib import Path
from typing import Annotated, Any

import typer

from turnwright.cli.declaring import command
from turnwright.cli.options import JsonOption, ScenarioArgument, SetOption, check_output
from turnwright.cli.output import heading, say, show_json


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
    from turnwright.operations.commands import command_line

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
    from turnwright.operations import scenarios

    found = scenarios.check(scenario, overrides or ())
    (show_json if as_json else _show_scenario)(found)


def _show_scenario(found: dict[str, Any]) -> None:
    from engine.words import counted
    from turnwright.operations.scenarios import as_toml

    board = found["board"]
    say(f"{found['scenario']} is valid. {found['description']}".strip())
    for note in found["notes"]:
        say(note)
    ground = "{} by {} ".format(*board["size"]) + board["unit"]
    facts = {
        "Rules": [found["rules"]],
        "Options": [f"{name} = {as_toml(value)}" for name, value in found["options"].items()],
        "Board": [ground, counted(board["walls"], "wall")],
        "Hazards": board["hazards"],
        "Abilities": found["abilities"],
        "Tasks": found["tasks"],
        "Stages": found["stages"],
    }
    say()
    for label, items in facts.items():
        if items:
            _say_wrapped(", ".join(items), f"{label:<11}")
    for name, team in found["teams"].items():
        policies = ", ".join(dict.fromkeys(team["characters"].values()))
        side = ", the players" if team["players"] else ""
        heading(f"Team {name}{side} ({policies or 'empty'})")
        _say_wrapped(", ".join(team["characters"]), "  ")
    if found["data_rules"]:
        heading("Rules, and their numbers for --set and --vary")
        for rule in found["data_rules"]:
            if not rule["bundled"]:
                _show_data_rule(rule)
    if bundled := sum(rule["bundled"] for rule in found["data_rules"]):
        where = f"`turnwright rules {found['rules']}` tells them, and --json lists their numbers"
        _say_wrapped(f"The game brings {counted(bundled, 'more rule')}. {where}.", "  ")
    if found["not_played"]:
        heading("Not played, so results will warn of it")
        for row in found["not_played"]:
            _say_wrapped(f"{row['who']}: {'; '.join(row['missing'])}", "  ")
    if found["warnings"]:
        heading("Legal, but probably not meant")
        for warning in found["warnings"]:
            say(f"  {warning['key']}: {warning['message']}")


def _show_data_rule(rule: dict[str, Any]) -> None:
    name = rule["key"] + ("" if rule["enabled"] else " (switched off)")
    _say_wrapped(f"{name}: {rule['says']}" if rule["says"] else name, "  ")
    for number in rule["numbers"]:
        within = f'   in "{number["within"]}"' if number["within"] else ""
        say(f"    {number['path']}={number['value']}{within}")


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
    from turnwright.operations import scenarios

    found = scenarios.describe_rules(wanted)
    (show_json if as_json else _show_rules)(found)


def _show_rules(found: dict[str, Any]) -> None:
    for rule in found["rules"]:
        heading(f"{rule['id']} ({rule['origin']})")
        _say_wrapped(rule["summary"], "  ")
        for option in rule["options"]:
            _say_wrapped(f"Option {option['name']} ({option['takes']}):", "  ")
            _say_wrapped(f"{option['summary']}. Default: {option['defaults_in_words']}.", "    ")
    heading("Origins")
    for origin, meaning in found["origins"].items():
        if any(origin in rule["origin"] for rule in found["rules"]):
            say(f"  {origin}: {meaning}")
    if found["credits"]:
        heading("Credits")
        for credit in found["credits"].values():
            _say_wrapped(credit, "  ")


def _say_wrapped(text: str, lead: str) -> None:
    width = max(min(shutil.get_terminal_size().columns, 100), 40)
    say(textwrap.fill(text, width, initial_indent=lead, subsequent_indent=" " * len(lead)))

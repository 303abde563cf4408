"""Commands for the record of a real table."""

from pathlib import Path
from typing import Annotated, Any

import typer

from turnwright.cli.declaring import command
from turnwright.cli.options import Common, ScenarioArgument, SetOption, Store
from turnwright.cli.output import FOUND_SOMETHING, heading, say, say_wrapped, show_json

_MOST_EXPLAINED = 50
_MISSING = {
    "dice": "No dice",
    "map": "No map, so no range or sight",
    "spot": "A spot that the table has not given",
    "roll": "A roll on the way there is not written down",
    "earlier roll": "It depends on a roll that is not written down",
    "choice": "No row says what was chosen",
}


@command
def audit(
    common: Common,
    scenario: ScenarioArgument,
    table: Annotated[Path, typer.Argument(metavar="TABLE", help="A table log: CSV or xlsx.")],
    apply: Annotated[
        bool, typer.Option("--apply", help="Let what the table did stand, as the GM's rulings.")
    ] = False,
    no_map: Annotated[
        bool, typer.Option("--no-map", help="Leave range, sight and movement unchecked.")
    ] = False,
    overrides: SetOption = None,
) -> None:
    """Check a real table's record against the rules, and store it."""
    from engine.scenario.load import load
    from turnwright.operations.audit import audit, read_table_file
    from turnwright.operations.explain import explain_events

    rules = load(scenario, overrides or ())
    data = read_table_file(table)
    result = audit(common.store, rules, data, str(table), apply=apply, no_map=no_map)
    if common.as_json:
        show_json(result)
    else:
        causes = [each["seq"] for each in result["violations"] if each["follows"] is None]
        actions = explain_events(common.store, result["session"], causes[:_MOST_EXPLAINED])
        _show_audit(result, actions, common.store)
    if result["violations"]:
        raise typer.Exit(FOUND_SOMETHING)


def _show_audit(result: dict[str, Any], explained: list[dict[str, Any]], store: Store) -> None:
    from turnwright.cli.stories import show_action, show_rules, show_state
    from turnwright.operations.commands import command_for

    violations = result["violations"]
    say(f"{result['file']}: {result['verdict']}")
    for note in result["notes"]:
        say_wrapped(note, hanging=0)
    by_line = {action["line"]: action for action in explained}
    for cause in (each for each in violations if each["follows"] is None):
        if cause["line"] not in by_line:
            say_wrapped(f"Line {cause['line']}: {cause['message']} [{cause['rule']}]")
            continue
        show_action(by_line[cause["line"]])
        for each in violations:
            if each["follows"] == cause["line"]:
                say_wrapped(
                    f"Because of this, line {each['line']}: {each['message']} [{each['rule']}]", 2
                )
        words = ("whatif", result["session"], "--line", str(cause["line"]), "--by-the-rules")
        say(f"  Did it matter? {command_for(store, *words)}")
    broken = {each["rule"] for each in violations}
    show_rules(rule for action in explained for rule in action["rules"] if rule["id"] in broken)
    _show_unchecked(result["unchecked"])
    show_state(result)
    say(f"\nStored as session {result['session']}, with the receipt {result['receipt']}.")
    if not result["apply"] and violations:
        say("The state is as the rules have it. With --apply it is as the table played.")


def _show_unchecked(unchecked: list[dict[str, Any]]) -> None:
    from engine.words import listed

    if unchecked:
        heading("Unchecked")
    for missing, what in _MISSING.items():
        found = [each for each in unchecked if each["missing"] == missing]
        if lines := list(dict.fromkeys(each["line"] for each in found)):
            rules = ", ".join(dict.fromkeys(each["rule"] for each in found))
            cited = f" [{rules}]" if missing == "spot" else ""
            say_wrapped(f"{what}: line{'s' * (len(lines) > 1)} {listed(lines)}.{cited}", 2)


@command
def template(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Ending in .xlsx or .csv.")] = Path(
        "table-log.xlsx"
    ),
) -> None:
    """Write a blank table log, to fill in and then audit."""
    from engine.audit.template import template_csv, template_xlsx
    from events.output import write_file
    from turnwright.operations.commands import command_line

    content = template_xlsx() if file.suffix.lower() == ".xlsx" else template_csv()
    write_file(file, content, replace=False)
    say(f"Wrote {file}. When it is filled in: {command_line('audit', 'SCENARIO', str(file))}")

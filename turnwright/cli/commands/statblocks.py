"""The command that reads homebrew."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from turnwright.cli.declaring import command
from turnwright.cli.options import JsonOption
from turnwright.cli.output import heading, say, say_wrapped, show_json, warn
from turnwright.operations.output_paths import check_output


@command
def statblock(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Stat blocks, as text or as Markdown.")
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output", metavar="OUT.toml", help="Write the creatures to this file."
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace that file even if it has been edited.")
    ] = False,
    rules: Annotated[str, typer.Option(metavar="GAME", help="Whose stat blocks.")] = "5e",
    as_json: JsonOption = False,
) -> None:
    """Read fifth-edition stat blocks as creatures."""
    from turnwright.cli.printing.library import show_rows
    from turnwright.operations.encounters import statblocks

    if output is not None:
        check_output(output, ".toml")
    rows, notes = statblocks.statblock(file, output, rules, force=force)
    for note in notes:
        warn(note)
    if as_json:
        return show_json(rows)
    show_rows(rows)
    for row in rows:
        _show_remarks(row)
    if output is None:
        return say("\nNothing was written. To play them, add -o NAME.toml.")
    used, like = (json.dumps(each, ensure_ascii=False) for each in (str(output), rows[0]["name"]))
    return say(
        f"\nWrote {output}. In a scenario: use = [{used}], and on a character like = {like}."
    )


def _show_remarks(row: dict[str, Any]) -> None:
    if row["remarks"]:
        heading(row["name"])
    for remark in row["remarks"]:
        lead = f"not played ({remark['missing']}): " if remark["missing"] else ""
        say_wrapped(f"line {remark['line']}: {lead}{remark['text']}", indent=2)

"""Commands that check logs, and move them between stores."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from events.command import GM
from turnwright.cli.declaring import command
from turnwright.cli.options import (
    Common,
    SessionArgument,
    SetOption,
    ViewerOption,
    WorkersOption,
)
from turnwright.cli.output import FOUND_SOMETHING, progress_bar, say, show_json, warn
from turnwright.operations.output_paths import check_output


@command
def verify(
    common: Common,
    target: Annotated[
        str | None, typer.Argument(metavar="[RUN|SESSION|FILE]", help="[default: the whole store]")
    ] = None,
    receipt: Annotated[
        str | None, typer.Option(metavar="HEX", help="Check a receipt that a player kept.")
    ] = None,
    overrides: SetOption = None,
    workers: WorkersOption = None,
) -> None:
    """Check that logs are intact, and that the rules reproduce them.

    With --set, find the sessions that such a change would alter.
    """
    from actors.workers.dispatch import cores
    from turnwright.cli.printing.verification import show_verification
    from turnwright.operations.verify import verify

    with progress_bar("Verifying") as progress:
        result = verify(
            common.store,
            target,
            overrides=overrides or (),
            receipt=receipt,
            workers=workers or cores(),
            progress=progress,
        )
    common.show(result, show_verification, bool(overrides))
    if result["faults"]:
        raise typer.Exit(FOUND_SOMETHING)


@command
def export(
    common: Common,
    session: SessionArgument = "latest",
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output", metavar="FILE", help="A file, or a folder for it. [default: stdout]"
        ),
    ] = None,
    viewer: ViewerOption = GM,
    schema: Annotated[
        bool, typer.Option("--schema", help="Write the JSON Schema of a line instead.")
    ] = False,
) -> None:
    """Write a session as one self-contained JSON Lines file."""
    from engine.kernel.viewers import file_name, file_warning
    from events.logschema import line_schema
    from events.output import write_file
    from turnwright.operations.exchange import export_session

    into_folder = output is not None and output.is_dir() and not schema
    if output is not None and not into_folder:
        check_output(output, ".jsonl", ".json")
    if schema:
        content = json.dumps(line_schema(), indent=2).encode() + b"\n"
    else:
        as_list = common.as_json and output is None
        content = export_session(common.store, session, viewer, as_list=as_list)
    if output is None:
        sys.stdout.buffer.write(content)
        return None
    opening = {} if schema else json.loads(content.partition(b"\n")[0])
    if into_folder:
        # A view's first line names its session and viewer, and a whole log's is the GM's.
        about = opening.get("about", opening)
        output /= file_name(about["session"], opening.get("viewer", GM), ".jsonl")
    write_file(output, content)
    if common.as_json:
        return show_json({"file": str(output), "receipt": opening.get("receipt")})
    if "receipt" in opening:
        return say(f"Wrote {output}. Its receipt is {opening['receipt']}. {file_warning(GM)}")
    return say(f"Wrote {output}. {opening.get('note', '')}".strip())


@command
def import_(
    common: Common,
    file: Annotated[
        Path,
        typer.Argument(
            metavar="PATH",
            help="From Foundry, Roll20 or Fantasy Grounds; a roll sheet; or what export wrote.",
        ),
    ],
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The campaign's name. [default: the file's]")
    ] = None,
    into: Annotated[
        str | None, typer.Option(metavar="RUN", help="Add another log to that campaign.")
    ] = None,
    apart: Annotated[
        bool, typer.Option("--apart", help="Start a new run, even if one has a copy of this log.")
    ] = False,
) -> None:
    """Store a real table's log, or an exported session. Only what is new is added."""
    from turnwright.cli.printing.records import show_import
    from turnwright.operations.importing import import_file

    result = import_file(common.store, file, str(file), title=name, into=into, apart=apart)
    for warning in result.get("warnings", ()):
        warn(f"Warning: {warning}")
    common.show(result, show_import, common.store)

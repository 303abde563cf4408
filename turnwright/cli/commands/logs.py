"""Commands that check logs, and move them between stores."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from events.command import GM
from turnwright.cli.declaring import command
from turnwright.cli.options import (
    Common,
    SessionArgument,
    SetOption,
    ViewerOption,
    WorkersOption,
    check_output,
)
from turnwright.cli.output import FOUND_SOMETHING, progress_bar, say, show_json, warn

_FAULTS_SHOWN = 20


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
    common.show(result, _show_verdict, bool(overrides))
    if result["faults"]:
        raise typer.Exit(FOUND_SOMETHING)


def _show_verdict(result: dict[str, Any], changed: bool) -> None:
    faults, rolls = result["faults"], result["rolls"]
    say(f"Sessions:   {result['sessions']:,}")
    say(f"Intact:     {'yes' if result['intact'] else 'NO'}")
    if changed:
        altered = sum(fault["check"] == "reproduced" for fault in faults)
        say(f"Altered:    {altered:,} of them, by that change")
    else:
        say(f"Reproduced: {'yes' if result['reproduced'] else 'NO'}")
    if rolls["derived"] and result["reproduced"]:
        say(f"Dice:       {rolls['derived']:,} of the rolls were derived again from the seed")
    if rolls["typed"]:
        say(f"Unprovable: {rolls['typed']:,} of the rolls were typed in")
    if result["receipt"]:
        say(f"Receipt:    {result['receipt']}")
    if match := result["receipt_match"]:
        covered = "all" if match["events"] == match["of"] else f"the first {match['events']:,} of"
        events = f"{covered} {match['of']:,} events"
        say(f"The receipt that was kept fits {events} of {match['session']}.")
    for note in result["notes"]:
        say(note)
    for fault in faults[:_FAULTS_SHOWN]:
        keys = {"line": "line", "turn": "turn", "seq": "event"}
        places = [
            f"{word} {fault[key]}" for key, word in keys.items() if fault.get(key) is not None
        ]
        where = ", ".join(filter(None, [fault["session"], *places])) or "Fault"
        say(f"{where}: {fault['message'].removesuffix('.')}.")
    if len(faults) > _FAULTS_SHOWN:
        say(f"There are {len(faults) - _FAULTS_SHOWN:,} more; --json lists them all.")


@command
def export(
    common: Common,
    session: SessionArgument = "latest",
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="A file, or a folder for it. [default: stdout]"
        ),
    ] = None,
    viewer: ViewerOption = GM,
    schema: Annotated[
        bool, typer.Option("--schema", help="Write the JSON Schema of a line instead.")
    ] = False,
) -> None:
    """Write a session as one self-contained JSON Lines file."""
    import json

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
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that export wrote.")],
) -> None:
    """Store an exported session. Doing so twice is harmless."""
    from turnwright.operations.exchange import import_session

    result = import_session(common.store, file, str(file))
    for warning in result["warnings"]:
        warn(f"Warning: {warning}")
    if common.as_json:
        return show_json(result)
    for note in result["notes"]:
        say(note)
    stored = "Stored as" if result["new"] else "It was stored already, as"
    unfinished = "" if result["finished"] else ", not finished"
    return say(f"{stored} session {result['session']}: {result['events']:,} events{unfinished}.")

"""The `turnwright` command."""

import io
import os
import sys

import typer

from events.errors import TurnwrightError
from turnwright.cli.commands import (
    demo,
    disputes,
    experiments,
    logs,
    playtests,
    scenarios,
    service,
    stored,
    tables,
)
from turnwright.cli.output import BAD_INPUT, warn

app = typer.Typer(
    help="A playtest lab for tabletop rules. Start with: turnwright demo",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for group in (demo, playtests, scenarios, experiments, disputes, tables, logs, stored, service):
    app.add_typer(group.commands)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Names may be in any script, whatever the system's own encoding is.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="turnwright")
    except TurnwrightError as error:
        warn(str(error))
        sys.exit(BAD_INPUT)
    except BrokenPipeError:
        # A reader such as `head` has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        warn(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        sys.exit(BAD_INPUT)

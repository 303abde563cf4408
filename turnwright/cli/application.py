"""Every command, and how an error ends one."""

import io
import sys

import typer

from actors.closed_pipes import outlast_readers
from events.errors import TurnwrightError
from turnwright.cli.commands import (
    answers,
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
from turnwright.cli.interrupts import is_interruption
from turnwright.cli.output import BAD_INPUT, warn
from turnwright.cli.rules_option import with_rules_option

app = typer.Typer(
    help="A playtest lab for tabletop rules. Start with: turnwright demo",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for group in (
    *(demo, playtests, scenarios, experiments, answers),
    *(disputes, tables, logs, stored, service),
):
    for command in group.commands.registered_commands:
        command.callback = command.callback and with_rules_option(command.callback)
    app.add_typer(group.commands)


def run() -> None:
    outlast_readers()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Names may be in any script, whatever the system's own encoding is.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="turnwright")
    except (TurnwrightError, OSError) as error:
        if is_interruption(error):
            raise
        if isinstance(error, OSError) and error.filename:
            warn(f"{error.filename}: {error.strerror}")
        else:
            warn(str(error))
        sys.exit(BAD_INPUT)

"""Every command, and how an error ends one."""

import io
import sys
from copy import copy
from importlib import import_module

import typer

from actors.closed_pipes import outlast_readers
from events.errors import TurnwrightError
from turnwright.cli.declaring import app as app
from turnwright.cli.interrupts import is_interruption
from turnwright.cli.output import BAD_INPUT, warn

# Each module adds its commands to `app`.
for module in (
    *("demo", "playtests", "encounters", "statblocks", "scenarios", "experiments", "answers"),
    *("one_session", "audits", "logs", "records", "stored", "service"),
):
    import_module(f"turnwright.cli.commands.{module}")


def run() -> None:
    outlast_readers()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Names may be in any script, whatever the system's own encoding is.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        _app_for(sys.argv[1:])(prog_name="turnwright")
    except (TurnwrightError, OSError) as error:
        if is_interruption(error):
            raise
        if isinstance(error, OSError) and error.filename:
            warn(f"{error.filename}: {error.strerror}")
        else:
            warn(str(error))
        sys.exit(BAD_INPUT)


def _app_for(words: list[str]) -> typer.Typer:
    """Typer builds every command that it has before it runs one, so it gets only the one named."""
    named = [each for each in app.registered_commands if [each.name] == words[:1]]
    if not named:
        return app
    narrowed = copy(app)
    narrowed.registered_commands = named
    # Without a callback, Typer would take a lone command for the whole program.
    narrowed.callback()(lambda: None)
    return narrowed

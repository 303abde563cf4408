"""Commands that look into one session."""

import typer

commands = typer.Typer()

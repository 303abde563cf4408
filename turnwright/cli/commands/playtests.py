"""Commands that play sessions."""

import typer

commands = typer.Typer()

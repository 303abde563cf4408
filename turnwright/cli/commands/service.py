"""Commands that show the store in a browser."""

import typer

commands = typer.Typer()

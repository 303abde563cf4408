"""Commands that list, query and tidy the store."""

import typer

commands = typer.Typer()

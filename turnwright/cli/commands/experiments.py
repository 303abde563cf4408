"""Commands that compare variants."""

import typer

commands = typer.Typer()

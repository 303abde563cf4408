"""Commands about scenarios and rules."""

import typer

commands = typer.Typer()

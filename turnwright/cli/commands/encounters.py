"""Commands for a GM who has no scenario file."""

from typing import Annotated

import typer

from turnwright.cli.declaring import command
from turnwright.cli.options import JsonOption
from turnwright.cli.output import say, show_json


@command
def library(
    text: Annotated[
        str, typer.Argument(metavar="[TEXT]", help="Words of a name, a type, or a whole name.")
    ] = "",
    kind: Annotated[
        str | None, typer.Option(help="Such as creature, hero, spell, weapon or trait.")
    ] = None,
    creature_type: Annotated[
        str | None, typer.Option("--type", help="A creature's, such as undead.")
    ] = None,
    challenge: Annotated[
        str | None, typer.Option("--cr", help="A challenge rating, or a range such as 1/4-2.")
    ] = None,
    rules: Annotated[str, typer.Option(metavar="GAME", help="Whose library.")] = "5e",
    as_json: JsonOption = False,
) -> None:
    """Search the creatures, heroes and spells of a game."""
    from turnwright.cli.library import show_search
    from turnwright.operations.library import library, nearest_name

    rows = library(text, rules, kind=kind, creature_type=creature_type, challenge=challenge)
    if as_json:
        return show_json(rows)
    if not rows:
        return say(f"Nothing in the library fits that. {nearest_name(text, rules)}".strip())
    return show_search(rows)

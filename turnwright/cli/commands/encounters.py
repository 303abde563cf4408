"""Commands for a GM who has no scenario file."""

from pathlib import Path
from typing import Annotated

import typer

from events.errors import Mistakes
from turnwright.cli.declaring import command
from turnwright.cli.options import JsonOption
from turnwright.cli.output import say, show_json
from turnwright.cli.playing import StartOptions

_FOES = 'Such as "2 owlbear". Put then, short-rest or long-rest between the fights of a day.'
_PARTY = 'Such as "2 fighter, wizard 3". [default: fighter, cleric, rogue, wizard]'


@command
def encounter(
    playing: StartOptions,
    foes: Annotated[list[str], typer.Argument(metavar="FOE...", help=_FOES)],
    party: Annotated[str | None, typer.Option(help=_PARTY)] = None,
    level: Annotated[int, typer.Option(help="Of the heroes who are given none.")] = 1,
    sessions: Annotated[
        int | None, typer.Option("-n", "--sessions", help="For each way to play. [default: 20]")
    ] = None,
    distance: Annotated[
        int | None, typer.Option(metavar="FEET", help="Between the sides. [default: 30]")
    ] = None,
    surprised: Annotated[
        str | None, typer.Option(metavar="party|foes", help="Who starts surprised.")
    ] = None,
    use: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="Homebrew or house rules. Repeatable.")
    ] = None,
    careless: Annotated[bool, typer.Option(help="Also play the party carelessly.")] = True,
    find: Annotated[
        str | None, typer.Option(metavar="count|hp", help="What of the first foe --risk varies.")
    ] = None,
    risk: Annotated[
        str | None, typer.Option(help="The chance to aim for: death=10%, loss=5% or drop=50%.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output", "--write", metavar="FILE", help="Also write the scenario, to edit."
        ),
    ] = None,
    rules: Annotated[str, typer.Option(metavar="GAME", help="Whose encounter.")] = "5e",
) -> None:
    """Play a fifth-edition fight, and give the risk to the party."""
    from engine.registry import Encounter
    from turnwright.cli.printing.encounters import show_encounter
    from turnwright.operations.encounters.encounter import Request, encounter
    from turnwright.operations.encounters.risk_search import Aim

    mistakes = Mistakes()
    # Every command takes a ruleset's file, though this one has no use for it.
    if rules.casefold() != Encounter.GAME and not rules.casefold().endswith(".py"):
        mistakes.add(f"'{rules[:60]}' has no encounters. Choose from: {Encounter.GAME}.")
    with mistakes.noted():
        aim = Aim.read(find, risk)
    words = {"party": party, "level": level, "feet": distance, "surprised": surprised}
    with mistakes.noted():
        request = Request.read(
            foes, use or (), playing.overrides or (), playing.policy or (), **words
        )
    mistakes.refuse()
    with playing.settings(sessions) as settings:
        found = encounter(
            settings,
            request,
            careless=careless,
            aim=aim,
            file=output,
            with_findings=playing.as_json,
        )
    playing.show(found, show_encounter, playing.store)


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
    from turnwright.cli.printing.library import show_search
    from turnwright.operations.encounters.library import library, nearest_name

    rows = library(text, rules, kind=kind, creature_type=creature_type, challenge=challenge)
    if as_json:
        return show_json(rows)
    if not rows:
        return say(f"Nothing in the library fits that. {nearest_name(text, rules)}".strip())
    return show_search(rows)

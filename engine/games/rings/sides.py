"""Actions that are only for the players' side, or only against its opponents."""

from functools import partial

from engine.kernel.mechanic import Mechanic, Rank, Rule, Verdict, condition, named
from engine.kernel.state import Character, State
from events.command import Command

RULE = "rings.players_only"


@condition(Rank.COMMAND)
def _on_players_side(state: State, actor: Character, command: Command) -> Verdict:
    holds = state.rules.is_players(actor.team)
    words = "{} is {}on the players' side, which alone may {}."
    return RULE, holds, partial(words.format, actor.name, "" if holds else "not ", command.action)


@condition()
def against_an_opponent(state: State, actor: Character, command: Command) -> Verdict:
    target = state.characters[command.targets[0]]
    if target.team == actor.team:
        return RULE, False, f"{target.name} is on {actor.name}'s own team."
    if not state.rules.is_opponents(target.team):
        why = f"{target.name} is on the players' side, which cannot be made to surrender."
        return RULE, False, why
    return RULE, True, partial("{} is an opponent.".format, target.name)


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "ruling",
            "Resuscitating and threatening are for teams marked `players`, and those teams cannot "
            "be made to surrender. Without that mark anywhere, all can do and suffer all three.",
        ),
    ),
    guards=((named("resuscitate", "threaten"), _on_players_side),),
)

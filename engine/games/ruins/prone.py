"""Lying on the ground, and getting up."""

from engine.dice import Dice
from engine.games.ruins.doubles import attempt
from engine.kernel.mechanic import Action, Mechanic, Rank, Rule, Verdict, condition, named
from engine.kernel.state import Character, State
from events.command import Command
from events.event import Event
from events.kinds.combat import StatusEnded

RULE = "ruins.prone"


@condition(Rank.ACTOR)
def _upright(state: State, actor: Character, command: Command) -> Verdict:
    if "prone" in actor.statuses:
        return RULE, False, f"{actor.name} is prone, and must stand first."
    return None


@condition()
def _prone(state: State, actor: Character, command: Command) -> Verdict:
    holds = "prone" in actor.statuses
    return RULE, holds, lambda: f"{actor.name} is {'' if holds else 'not '}prone."


def _stand(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    events: list[Event] = []
    if attempt(state, dice, events, actor, command, "aptitude", RULE):
        events.append(StatusEnded(actor.name, "prone", RULE))
    return events


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "house",
            "The prone go nowhere. To `stand` takes an action and any double on aptitude.",
        ),
    ),
    actions=(
        Action(
            name="stand",
            phrase=("test aptitude to stand up",),
            rule=RULE,
            conditions=(_prone,),
            resolve=_stand,
            propose=lambda state, actor: [Command(actor.name, "stand")],
        ),
    ),
    guards=((named("move", "sprint", "disengage"), _upright),),
    statuses=("prone",),
)

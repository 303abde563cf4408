"""Breaking away from close combat."""

from engine.dice import Dice
from engine.games.ruins.doubles import attempt
from engine.games.ruins.engagement import unengaged
from engine.games.ruins.move import A_MOVE, speed_of
from engine.kernel.mechanic import Action, Mechanic, Rank, Rule, Verdict, condition, named
from engine.kernel.state import Character, State
from engine.mechanics.movement import destination, moves, walk
from events.command import Command
from events.event import Event
from events.kinds.combat import Attempted

RULE = "ruins.disengage"


@condition(Rank.ACTOR, spatial=True)
def _engaged(state: State, actor: Character, command: Command) -> Verdict:
    verdict = unengaged(state, actor, actor.spot, RULE)
    return verdict and (RULE, not verdict[1], verdict[2])


@condition(Rank.PRICE, spatial=True)
def _ends_clear(state: State, actor: Character, command: Command) -> Verdict:
    if command.action != "disengage" and not _broke_away(state):
        return None
    return unengaged(state, actor, destination(command), "ruins.no_new_engagement")


def _broke_away(state: State) -> bool:
    return "disengage" in state.taken and any(
        type(event) is Attempted and event.rule == RULE and event.success for event in state.recent
    )


def _disengage(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    events: list[Event] = []
    if attempt(state, dice, events, actor, command, "aptitude", RULE):
        walk(state, actor, destination(command), speed_of(state, actor), (), RULE, events)
    return events


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "house",
            "Someone engaged can spend an action on an aptitude test. Any double lets them make "
            "an ordinary move.",
        ),
        Rule(
            "ruins.no_new_engagement",
            "book, ruling",
            "Breaking away must end clear of every opponent. So must the moves that follow it in "
            "the same turn.",
        ),
    ),
    actions=(
        Action(
            name="disengage",
            phrase=("test aptitude to break away", "to {to}"),
            rule=RULE,
            conditions=(_engaged, *A_MOVE),
            resolve=_disengage,
            speed=speed_of,
            propose=lambda state, actor: moves(state, actor, "disengage", speed_of(state, actor)),
        ),
    ),
    guards=((named("move", "sprint", "disengage"), _ends_clear),),
)

"""Moving on squares."""

from engine.dice import Dice
from engine.kernel.mechanic import Action, Mechanic, Rule, Verdict, condition
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.mechanics.movement import (
    destination,
    mobile,
    moves,
    on_the_board,
    spot_free,
    walk,
    within_speed,
)
from engine.mechanics.space import opponents_squares
from events.command import Command
from events.event import Event


def speed_of(state: State, character: Character) -> int:
    rules = state.rules
    speed: int = rules.options["rings.base_speed"] + character.skills.get("move", 0)
    if "slow" in character.statuses:
        speed = (speed + 1) // 2
    return rules.adjusted(state, character, "speed", speed) if rules.resolver else speed


@condition(spatial=True)
def _near_enough(state: State, actor: Character, command: Command) -> Verdict:
    rule = "rings.slow" if "slow" in actor.statuses else "rings.speed"
    speed, blockers = speed_of(state, actor), opponents_squares(state, actor)
    return within_speed(state, actor, destination(command), speed, blockers, rule)


def _move(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    speed, blockers = speed_of(state, actor), opponents_squares(state, actor)
    return walk(state, actor, destination(command), speed, blockers, "rings.speed", [])


MECHANIC = Mechanic(
    rules=(
        Rule(
            "rings.speed",
            "book, house",
            "One move goes up to 3 squares plus the `move` skill; staying put is a move too, and "
            "squares left over are gone. A diagonal step is one square, and may brush a wall's "
            "corner, but not slip between two walls that touch at one. Opponents who are "
            "standing bar the way.",
            (Option("rings.base_speed", 3, "squares in a move, before the skill"),),
        ),
        Rule("rings.slow", "book", "Someone `slow` moves half as far, rounding up."),
        Rule(
            "rings.immobilized",
            "book, ruling",
            "Someone `immobilized` cannot move. Not even a move of no squares is allowed.",
        ),
    ),
    actions=(
        Action(
            name="move",
            phrase=("move", "to {to}"),
            rule="rings.speed",
            conditions=(mobile("rings.immobilized"), on_the_board, spot_free, _near_enough),
            resolve=_move,
            speed=speed_of,
            propose=lambda state, actor: moves(state, actor, "move", speed_of(state, actor)),
        ),
    ),
)

"""A few squares at a time."""

from turnwright.rules import (
    Action,
    Character,
    Command,
    Dice,
    Event,
    Mechanic,
    Option,
    Rule,
    State,
    Verdict,
    condition,
    destination,
    moves,
    on_the_board,
    spot_free,
    walk,
    within_speed,
)

RULE = "duel.move"


def _speed(state: State, actor: Character) -> int:
    speed: int = state.rules.options["duel.speed"]
    return speed


@condition(spatial=True)
def _near_enough(state: State, actor: Character, command: Command) -> Verdict:
    return within_speed(state, actor, destination(command), _speed(state, actor), (), RULE)


def _move(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    return walk(state, actor, destination(command), _speed(state, actor), (), RULE, [])


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "house",
            "A move goes up to 4 squares.",
            (Option("duel.speed", 4, "squares in a move"),),
        ),
    ),
    actions=(
        Action(
            name="move",
            rule=RULE,
            conditions=(on_the_board, spot_free, _near_enough),
            resolve=_move,
            speed=_speed,
            propose=lambda state, actor: moves(state, actor, "move", _speed(state, actor)),
        ),
    ),
)

"""Moving and sprinting, in centimetres."""

from engine.dice import Dice
from engine.kernel.mechanic import Action, Mechanic, Rank, Rule, Verdict, condition
from engine.kernel.numbers import pay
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
from events.command import Command
from events.event import Event

RULE = "ruins.move"


def speed_of(state: State, character: Character, action: str = "move") -> int:
    options = state.rules.options
    speed: int = options["ruins.speed"] if character.sheet.speed is None else character.sheet.speed
    if "slow" in character.statuses:
        speed = (speed + 1) // 2
    if state.rules.resolver:
        speed = state.rules.adjusted(state, character, "speed", speed)
    return speed + options["ruins.sprint_distance"] if action == "sprint" else speed


@condition(spatial=True)
def _near_enough(state: State, actor: Character, command: Command) -> Verdict:
    speed = speed_of(state, actor, command.action)
    rule = "ruins.sprint" if command.action == "sprint" else RULE
    return within_speed(state, actor, destination(command), speed, (), rule)


@condition(Rank.PRICE)
def _fatigue_to_spare(state: State, actor: Character, command: Command) -> Verdict:
    price, has = state.rules.options["ruins.sprint_fatigue"], actor.hp
    why = f"A sprint costs {price} fatigue, and {actor.name} has {has}."
    return "ruins.sprint", price < has, why


A_MOVE = (mobile(RULE), on_the_board, spot_free, _near_enough)


def _move(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    return walk(state, actor, destination(command), speed_of(state, actor), (), RULE, [])


def _sprint(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    paid = pay(actor, "hp", state.rules.options["ruins.sprint_fatigue"], "ruins.sprint")
    speed = speed_of(state, actor, "sprint")
    return walk(state, actor, destination(command), speed, (), "ruins.sprint", [paid])


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "house",
            "A move goes as far as `speed`: half of it, rounding up, when slow, and nowhere when "
            "immobilized. A straight line that touches a wall is barred, and the way then runs "
            "by points 1 cm out from the wall's corners, with each leg rounded up.",
            (Option("ruins.speed", 10, "centimetres in a move, for a sheet with no `speed`"),),
        ),
        Rule(
            "ruins.sprint",
            "book, house",
            "Paying 1 fatigue turns a move into a sprint. It goes 5 cm further.",
            (
                Option("ruins.sprint_fatigue", 1, "fatigue that a sprint costs"),
                Option("ruins.sprint_distance", 5, "centimetres that it adds"),
            ),
        ),
    ),
    actions=(
        Action(
            name="move",
            phrase=("move", "to {to}"),
            rule=RULE,
            conditions=A_MOVE,
            resolve=_move,
            speed=speed_of,
            propose=lambda state, actor: moves(state, actor, "move", speed_of(state, actor)),
        ),
        Action(
            name="sprint",
            phrase=("sprint", "to {to}"),
            rule="ruins.sprint",
            conditions=(*A_MOVE, _fatigue_to_spare),
            resolve=_sprint,
            speed=lambda state, actor: speed_of(state, actor, "sprint"),
            propose=lambda state, actor: moves(
                state, actor, "sprint", speed_of(state, actor, "sprint")
            ),
        ),
    ),
    reads=("speed",),
)

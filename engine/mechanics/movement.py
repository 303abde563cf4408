"""Where a move may end, and how long it is. Each game says how far one may go."""

from collections.abc import Iterator
from functools import partial

from engine.board.base import Board
from engine.board.bodies import nearest_squares
from engine.kernel.mechanic import Action, Condition, Mechanic, Rank, Rule, Verdict, condition
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.mechanics.lingering import cross_hazards
from engine.mechanics.space import standing_on
from engine.words import place
from events.command import Command
from events.event import Event, Point
from events.kinds.combat import Moved

RULE = "core.blocked"


def destination(command: Command) -> Point:
    """For use once `on_the_board` holds."""
    assert command.to is not None
    return command.to


def mobile(rule: str) -> Condition:
    @condition(Rank.ACTOR)
    def free_to_move(state: State, actor: Character, command: Command) -> Verdict:
        if "immobilized" in actor.statuses:
            return rule, False, f"{actor.name} is immobilized."
        return None

    return free_to_move


@condition(firm=True, spatial=True)
def on_the_board(state: State, actor: Character, command: Command) -> Verdict:
    if command.to is None:
        return RULE, False, f"'{command.action}' needs a spot to go to."
    if not state.rules.board.contains(command.to):
        return RULE, False, f"{place(command.to)} {state.rules.board.off_board}."
    if (size := actor.sheet.size) > 1 and not state.rules.board.for_size(size).contains(command.to):
        return RULE, False, _does_not_fit(actor, command.to, "would be partly off the board")
    return None


def _does_not_fit(actor: Character, at: Point, why: str) -> str:
    return f"{actor.name} is {actor.sheet.size} squares wide, and at {place(at)} {why}."


@condition(spatial=True)
def spot_free(state: State, actor: Character, command: Command) -> Verdict:
    end = destination(command)
    if not state.rules.board.is_open(end):
        return RULE, False, f"{place(end)} is inside a wall."
    if state.rules.has_big_creatures:
        return _room_for(state, actor, end)
    for other in state.on_board:
        if other.at == end and not other.down and other is not actor:
            return RULE, False, f"{other.name} stands on {place(end)}."
    return RULE, True, partial(_is_free, end)


def _room_for(state: State, actor: Character, end: Point) -> Verdict:
    size = actor.sheet.size
    if not state.rules.board.for_size(size).is_open(end):
        return RULE, False, _does_not_fit(actor, end, "would be partly inside a wall")
    if other := standing_on(state, end, size, actor):
        shared, _ = nearest_squares(end, size, other.spot, other.sheet.size)
        return RULE, False, f"{other.name} stands on {place(shared)}."
    return RULE, True, partial(_is_free, end)


def _is_free(spot: Point) -> str:
    return f"{place(spot)} is free."


def within_speed(
    state: State, actor: Character, end: Point, speed: int, blockers: tuple[Point, ...], rule: str
) -> Verdict:
    board, start = state.rules.board, actor.spot
    if actor.sheet.size > 1:
        board = board.for_size(actor.sheet.size)
        blockers = board.barred_by(blockers)
    length = board.way(start, end, blockers)
    if length is None:
        return RULE, False, f"There is no way from {place(start)} to {place(end)}."
    return rule, length <= speed, partial(_how_long, board, actor, end, blockers, length, speed)


def _how_long(
    board: Board, actor: Character, end: Point, blockers: tuple[Point, ...], length: int, speed: int
) -> str:
    is_harder = board.costs and board.without_costs.way(actor.spot, end, blockers) != length
    return (
        f"The shortest way from {place(actor.spot)} to {place(end)} is {board.measure(length)}"
        f"{', allowing for difficult ground' if is_harder else ''}; "
        f"{actor.name} can go {board.measure(speed)}."
    )


def walk(
    state: State,
    actor: Character,
    end: Point,
    speed: int,
    blockers: tuple[Point, ...],
    rule: str,
    events: list[Event],
) -> list[Event]:
    """Append the move to `events`, and what hazards do on the way."""
    board = state.rules.board
    if actor.sheet.size > 1:
        board = board.for_size(actor.sheet.size)
        blockers = board.barred_by(blockers)
    # A move with no way gets this far only as the GM's ruling.
    length = board.way(actor.spot, end, blockers) or board.distance(actor.spot, end)
    events.append(Moved(actor.name, end, length, rule))
    if state.rules.hazards:
        cross_hazards(state, actor, end, max(speed, length), blockers, events)
    return events


def moves(state: State, actor: Character, action: str, speed: int) -> Iterator[Command]:
    board = state.rules.board.for_size(actor.sheet.size)
    others = board.barred_by(state.taken_spots(besides=actor))
    for spot in board.destinations(actor.spot, speed, others):
        yield Command(actor.name, action, to=spot)


def moving(rule: str, origin: str, summary: str, speed: int) -> Mechanic:
    """A plain `move`. For the rule `game.name`, the option `game.speed` changes how far it goes."""
    option = Option(f"{rule.partition('.')[0]}.speed", speed, "the length of a move")

    def speed_of(state: State, actor: Character) -> int:
        if "immobilized" in actor.statuses:
            return 0
        full: int = state.rules.options[option.name]
        speed = (full + 1) // 2 if "slow" in actor.statuses else full
        return state.rules.adjusted(state, actor, "speed", speed)

    @condition(spatial=True)
    def near_enough(state: State, actor: Character, command: Command) -> Verdict:
        return within_speed(state, actor, destination(command), speed_of(state, actor), (), rule)

    action = Action(
        name="move",
        rule=rule,
        conditions=(on_the_board, spot_free, near_enough),
        resolve=lambda state, actor, command, dice: walk(
            state, actor, destination(command), speed_of(state, actor), (), rule, []
        ),
        speed=speed_of,
        propose=lambda state, actor: moves(state, actor, "move", speed_of(state, actor)),
    )
    return Mechanic(rules=(Rule(rule, origin, summary, (option,)),), actions=(action,))


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "house",
            "A move must stop on the board, clear of walls and of anyone standing. It is measured "
            "along the shortest way that avoids walls. A step into `ground` counts its `cost`. "
            "All the squares of a big creature must fit at each step, and the dearest ground "
            "under them counts.",
        ),
    ),
    statuses=("slow", "immobilized"),
)

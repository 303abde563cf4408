"""Where characters are in relation to one another, whatever their size.

Distances are between nearest squares. Ties go by who stands where, and never by lot, since a
command's dice may be a table's own.
"""

from functools import partial

from engine.board.base import inside, square_distance
from engine.board.bodies import doubled_centre, nearest_squares, overlap, widened
from engine.board.routes import route_on
from engine.kernel.state import Character, State
from engine.mechanics.lingering import dangers
from events.event import Point

_NEARBY = 8


def facing(
    state: State, one: Character, other: Character, at: Point | None = None
) -> tuple[Point, Point]:
    """The square of each between which range and sight are judged, with `one` standing `at`."""
    if not state.rules.has_big_creatures:
        return at or one.spot, other.spot
    return state.rules.board.facing(at or one.spot, one.sheet.size, other.spot, other.sheet.size)


def distance(state: State, one: Character, other: Character) -> int:
    if not state.rules.has_big_creatures:
        return state.rules.board.distance(one.spot, other.spot)
    squares = nearest_squares(one.spot, one.sheet.size, other.spot, other.sheet.size)
    return state.rules.board.distance(*squares)


def reaches(state: State, one: Character, other: Character, reach: int) -> bool:
    """Whether `other` is near enough, and in sight."""
    if not state.rules.has_big_creatures:
        return state.rules.board.reaches(one.spot, other.spot, reach)
    return reaches_from(state, one, one.spot, other, reach)


def reaches_from(state: State, one: Character, at: Point, other: Character, reach: int) -> bool:
    """As if `one` stood `at`."""
    return state.rules.board.reaches(*facing(state, one, other, at), reach)


def reaches_spot(state: State, one: Character, spot: Point, reach: int) -> bool:
    board = state.rules.board
    return board.is_open(spot) and board.reaches(
        *board.facing(one.spot, one.sheet.size, spot, 1), reach
    )


def grounds_at(state: State, character: Character, at: Point) -> list[str]:
    """The names and tags of the parts of the board that they would touch there."""
    grounds, size = state.rules.scenario.board.ground, character.sheet.size
    touched = (name for name, each in grounds.items() if inside(at, widened(each.area, size)))
    return sorted({word for name in touched for word in (name, *grounds[name].tags)})


def standing_on(
    state: State, at: Point, size: int, besides: Character | None = None
) -> Character | None:
    """Someone standing where a creature of that size would be."""
    for other in state.on_board:
        if other is not besides and not other.down:
            if overlap(at, size, other.spot, other.sheet.size):
                return other
    return None


def opponents_squares(state: State, of: Character) -> tuple[Point, ...]:
    if state.rules.has_big_creatures:
        return tuple(spot for other in state.opponents(of) for spot in other.squares)
    team = of.team
    return tuple([other.spot for other in state.on_board if other.team != team and not other.down])


def settle_tie(state: State, spots: list[Point], size: int = 1) -> Point:
    """The one nearest to whoever is first in the turn order, or else to the next, and so on."""
    if len(spots) == 1:
        return spots[0]
    board, in_order = state.rules.board, map(state.characters.__getitem__, state.order)
    marks = [doubled_centre(each.at, each.sheet.size) for each in in_order if each.at]
    marks.append((board.width - 1, board.height - 1))
    return min(spots, key=lambda at: [square_distance(doubled_centre(at, size), m) for m in marks])


def free_spot_near(
    state: State, spot: Point, size: int, besides: Character | None = None
) -> Point | None:
    """Where a creature of that size can stand, as nearly as may be with its `at` on `spot`."""
    room = state.rules.board.for_size(size)
    taken = room.barred_by(state.taken_spots(besides))
    free = [at for at in room.nearest_free_spots(spot, taken) if at not in taken]
    return settle_tie(state, free, size) if free and room.is_open(free[0]) else None


def free_spot_beside(
    state: State, anchor: Character, size: int, besides: Character | None = None
) -> Point | None:
    """As near to `anchor` as there is room, favouring no side of them whatever the two sizes."""
    board, room = state.rules.board, state.rules.board.for_size(size)
    taken = set(room.barred_by([*state.taken_spots(besides), *anchor.squares]))
    (x, y), side = anchor.spot, anchor.sheet.size

    def rank(at: Point) -> tuple[bool, int, int]:
        ends = board.facing(at, size, anchor.spot, side)
        gap = square_distance(doubled_centre(at, size), doubled_centre(anchor.spot, side))
        return not board.sees(*ends), board.distance(*ends), gap

    # Out of sight will do only when there is no room in sight nearby.
    for reach in (1, _NEARBY, max(board.width, board.height)):
        around = (
            x - size - reach + 1,
            y - size - reach + 1,
            x + side + reach - 1,
            y + side + reach - 1,
        )
        ranks = {
            at: rank(at) for at in room.spots_in(around) if room.is_open(at) and at not in taken
        }
        best = min(ranks.values(), default=None)
        if best and (not best[0] or reach == _NEARBY):
            break
    spots = [at for at, each in ranks.items() if each == best]
    return settle_tie(state, spots, size) if spots else None


def slide(
    state: State, mover: Character, anchor: Character, length: int, *, towards: bool
) -> Point:
    """Where a push, a pull or a straight move ends. Difficult ground does not shorten it."""
    size, end = mover.sheet.size, mover.spot
    room = state.rules.board.for_size(size)
    start, goal = doubled_centre(end, size), doubled_centre(anchor.spot, anchor.sheet.size)
    sign = 1 if towards else -1
    heading = sign * (goal[0] - start[0]), sign * (goal[1] - start[1])
    for spot in room.line(mover.spot, heading, length):
        if spot == end:
            continue
        if not room.can_step(end, spot) or standing_on(state, spot, size, mover):
            break
        if towards and overlap(spot, size, anchor.spot, anchor.sheet.size):
            break
        end = spot
    return end


def route(
    state: State, mover: Character, end: Point, blockers: tuple[Point, ...] | None = None
) -> list[Point]:
    """The spots passed on a cheapest way, from the first step to `end`; with no way, just `end`.

    It goes round `blockers`, which are the standing opponents unless given, and round hazards
    when that is no longer. Among equal ways it is the straightest.
    """
    size = mover.sheet.size
    room = state.rules.board.for_size(size)
    barred = room.barred_by(opponents_squares(state, mover) if blockers is None else blockers)
    harms = [(each.area, each.damage) for each in dangers(state, mover).values()]
    return route_on(room, mover.spot, end, barred, harms, partial(settle_tie, state, size=size))

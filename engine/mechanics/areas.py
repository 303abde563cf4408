"""Radii, cones and lines: whom one covers, how to draw it, and where it is worth aiming."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any

from engine.board.base import nearest_few, square_distance
from engine.board.bodies import doubled_centre, overlap
from engine.board.grid import Grid
from engine.board.plane import Plane
from engine.board.shapes import Bearing, in_cone, in_line_on, in_narrow_cone
from engine.effects.language.tables import Shape
from engine.kernel.state import Character, State
from engine.mechanics.space import distance, reaches_spot, settle_tie
from events.event import Point

_MOST_AIMS = 24
# Of those, how many may be chosen for the allies that they cover.
_MOST_FOR_ALLIES = 4
# Cones and lines on squares are tried towards every square this near, and towards each character.
_FINEST_AIM = 12
# In centimetres, aims are tried round this many of the nearest characters.
_MOST_LANDMARKS = 12

# For each set of characters, by their places in a list: the aims that cover just them.
Groups = dict[tuple[int, ...], list[Point]]


def covered(state: State, user: Character, shape: Shape, aim: Point | None) -> list[Character]:
    """Everyone with a square in the area, fallen or not, in turn order."""
    holds = _test(state, user, shape, aim)
    return [each for each in _in_turn_order(state) if any(map(holds, each.squares))]


def outline(state: State, user: Character, shape: Shape, aim: Point | None) -> dict[str, Any]:
    """`squares`, a `circle` of [x, y, radius], or a `polygon`. Walls cut only the squares."""
    board, length = state.rules.board, _length(shape)
    (x, y), size = (aim, 1) if aim and shape.radius is not None else (user.spot, user.sheet.size)
    if isinstance(board, Grid):
        far = length + size - 1
        around = board.spots_in((x - length, y - length, x + far, y + far))
        return {"squares": [*map(list, filter(_test(state, user, shape, aim), around))]}
    if shape.radius is not None:
        return {"circle": [x, y, length]}
    if aim is None or aim == user.spot:
        return {"polygon": []}
    across, down = aim[0] - x, aim[1] - y
    if shape.cone:
        most = 2 if _has_narrow_cones(state) else 4
        arc = [(4 * across - n * down, 4 * down + n * across) for n in range(-most, most + 1)]
        corners = [user.spot, *(board.along(user.spot, heading, length) for heading in arc)]
    else:
        tip, half = board.along(user.spot, (across, down), length), (board.melee_reach + 1) // 2
        sides = (user.spot, 1), (tip, 1), (tip, -1), (user.spot, -1)
        corners = [board.along(end, (-sign * down, sign * across), half) for end, sign in sides]
    return {"polygon": [*map(list, corners)]}


def aims(state: State, user: Character, shape: Shape, reach: int | None) -> list[Point | None]:
    """A few aims that each cover other standing characters, the most foes and fewest allies first.

    Each is in the user's sight, and within `reach` for a radius, or else within the shape's length.
    """
    if shape.radius is not None and reach is None:
        return [None]
    furthest = _length(shape) + ((reach or 0) if shape.radius is not None else 0)
    near = [
        each
        for each in _in_turn_order(state)
        if not each.down and distance(state, user, each) <= furthest
    ]
    if shape.radius is None:
        groups = _by_heading(state, user, shape, near)
    else:
        groups = _by_centre(state, user, shape.radius, reach or 0, near)
    groups.pop((), None)
    return [
        _most_central(state, groups[group], [near[place] for place in group])
        for group in _best_first(groups, [each.team != user.team for each in near])
    ]


def _length(shape: Shape) -> int:
    return shape.radius or shape.cone or shape.line or 0


def _in_turn_order(state: State) -> list[Character]:
    places = {name: place for place, name in enumerate(state.order)}
    return sorted(state.on_board, key=lambda each: places.get(each.name, len(places)))


def bearing(state: State, shape: Shape) -> Bearing:
    if not shape.cone:
        return in_line_on(state.rules.board)
    return in_narrow_cone if _has_narrow_cones(state) else in_cone


def _has_narrow_cones(state: State) -> bool:
    return (game := state.rules.scenario.game) is not None and game.cones == "narrow"


def _offset(user: Character, spot: Point) -> Point:
    """From the user's centre, in half units."""
    x, y = doubled_centre(user.spot, user.sheet.size)
    return 2 * spot[0] - x, 2 * spot[1] - y


def _is_before(state: State, user: Character, spot: Point, length: int) -> bool:
    """Whether a cone or a line of that length would take in the spot, if it pointed there."""
    is_own = overlap(user.spot, user.sheet.size, spot, 1)
    return not is_own and reaches_spot(state, user, spot, length)


def _test(state: State, user: Character, shape: Shape, aim: Point | None) -> Callable[..., bool]:
    """Whether a spot is in the area."""
    board, length = state.rules.board, _length(shape)
    if shape.radius is None:
        heading, takes_in = _offset(user, aim) if aim else (0, 0), bearing(state, shape)
        return lambda spot: (
            takes_in(heading, _offset(user, spot)) and _is_before(state, user, spot, length)
        )
    if aim is None:
        return lambda spot: reaches_spot(state, user, spot, length)
    return lambda spot: board.is_open(spot) and board.reaches(aim, spot, length)


def _by_centre(
    state: State, user: Character, radius: int, reach: int, near: list[Character]
) -> Groups:
    board = state.rules.board
    if isinstance(board, Grid):
        # The squares in reach, split again and again by whether they would cover each character.
        parts: dict[tuple[int, ...], int] = {
            (): board.zone_round(user.spot, user.sheet.size, reach)
        }
        for place, each in enumerate(near):
            zone = board.zone_round(each.spot, each.sheet.size, radius)
            parts = {
                key: part
                for group, squares in parts.items()
                for key, part in ((group, squares & ~zone), ((*group, place), squares & zone))
                if part
            }
        return {group: board.spots_of(squares) for group, squares in parts.items() if group}
    groups: Groups = defaultdict(list)
    for aim in _trial_spots(state, user, near, radius, reach):
        within = (n for n, each in enumerate(near) if board.reaches(aim, each.spot, radius))
        groups[tuple(within)].append(aim)
    return groups


def _by_heading(state: State, user: Character, shape: Shape, near: list[Character]) -> Groups:
    board, length = state.rules.board, _length(shape)
    exposed = {
        spot: (place, _offset(user, spot))
        for place, each in enumerate(near)
        for spot in each.squares
        if _is_before(state, user, spot, length)
    }
    if not exposed:
        return {}
    if isinstance(board, Grid):
        around = board.zone_round(user.spot, user.sheet.size, min(length, _FINEST_AIM))
        trials = board.spots_of(around | board.mask_of(exposed))
    else:
        trials = _trial_spots(state, user, near, length // 2, length)
    groups: Groups = defaultdict(list)
    takes_in = bearing(state, shape)
    for aim in trials:
        heading = _offset(user, aim)
        within = [place for place, offset in exposed.values() if takes_in(heading, offset)]
        groups[tuple(dict.fromkeys(within))].append(aim)
    return groups


def _trial_spots(
    state: State, user: Character, near: list[Character], spread: int, reach: int
) -> list[Point]:
    """Where spots are too many to try: on each character, round them, and between each two."""
    board, here = state.rules.board, user.spot
    landmarks = nearest_few([each.spot for each in near], here, _MOST_LANDMARKS)
    spots = list(landmarks)
    if isinstance(board, Plane):
        spots += _midpoints(here, landmarks)
        spots += (spot for landmark in landmarks for spot in board.around(landmark, spread))
        spots = [board.towards(here, spot, reach) for spot in spots]
    return [spot for spot in dict.fromkeys(spots) if reaches_spot(state, user, spot, reach)]


def _midpoints(here: Point, spots: list[Point]) -> Iterator[Point]:
    """Rounded towards `here`, which favours no side of the board."""
    for one, other in combinations(spots, 2):
        x, y = one[0] + other[0], one[1] + other[1]
        yield (x + (x < 2 * here[0])) // 2, (y + (y < 2 * here[1])) // 2


def _best_first(groups: Groups, is_foe: list[bool]) -> list[tuple[int, ...]]:
    """Each count of foes that costs no needless ally is there, and the best for helping too."""
    foes = {group: sum(is_foe[place] for place in group) for group in groups}
    allies = {group: len(group) - foes[group] for group in groups}
    harming = _unbeaten(foes, allies)[::-1]
    helping = _unbeaten(allies, foes)[:_MOST_FOR_ALLIES]
    ranked = sorted(groups, key=lambda group: (allies[group] - foes[group], allies[group], group))
    kept = [*dict.fromkeys([*harming, *helping, *ranked])][:_MOST_AIMS]
    return [group for group in ranked if group in kept]


def _unbeaten(
    wanted: dict[tuple[int, ...], int], unwanted: dict[tuple[int, ...], int]
) -> list[tuple[int, ...]]:
    """From the fewest unwanted upwards: each group that has more wanted than any before it."""
    best, most = [], 0
    for group in sorted(wanted, key=lambda group: (unwanted[group], -wanted[group], group)):
        if wanted[group] > most:
            best.append(group)
            most = wanted[group]
    return best


def _most_central(state: State, spots: list[Point], among: list[Character]) -> Point:
    """The aim that a player would name: the one nearest the middle of those whom it covers."""
    centres = [doubled_centre(each.spot, each.sheet.size) for each in among]
    total, scale = (sum(x for x, _ in centres), sum(y for _, y in centres)), 2 * len(centres)
    gaps = {(x, y): square_distance((scale * x, scale * y), total) for x, y in spots}
    least = min(gaps.values())
    return settle_tie(state, [spot for spot, gap in gaps.items() if gap == least])

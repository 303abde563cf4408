import math
from functools import cache

from hypothesis import assume, given, settings

from engine.board.plane import Plane
from tests.engine.board.geometry import (
    EVERYWHERE,
    SIZE,
    in_wall,
    shortest,
    spots,
    stretch_within,
    walls,
)


def clear(start, end, areas):
    return all(stretch_within(start, end, wall) is None for wall in areas)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(walls, spots)
def test_touching_a_wall_blocks_sight_both_ways(areas, start):
    board = Plane(SIZE, areas)
    for end in EVERYWHERE:
        assert board.sees(start, end) == board.sees(end, start) == clear(start, end, areas)


@settings(derandomize=True, deadline=None)
@given(walls, spots, spots)
def test_ways_are_those_of_a_plain_search_by_the_corners(areas, start, end):
    assume(not in_wall(start, areas) and not in_wall(end, areas))
    corners = {
        (x, y) for x1, y1, x2, y2 in areas for x in (x1 - 1, x2 + 1) for y in (y1 - 1, y2 + 1)
    }
    stops = {end, *corners.intersection(EVERYWHERE)}

    @cache
    def steps_from(spot):
        return [(math.ceil(math.dist(spot, to)), to) for to in stops if clear(spot, to, areas)]

    assert Plane(SIZE, areas).way(start, end) == shortest(start, steps_from).get(end)


def test_a_hair_over_a_whole_distance_is_over_it():
    board = Plane((2_000, 2_000), [])
    assert (board.distance((0, 0), (1_999, 1)), board.gap((0, 0), (1_999, 1))) == (
        2_000,
        "just over 1999 cm",
    )
    assert not board.closer_than((0, 0), (6, 8), 10)
    assert board.closer_than((0, 0), (7, 7), 10)

from fractions import Fraction

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine.board.grid import Grid
from tests.engine.board.geometry import (
    EVERYWHERE,
    SIZE,
    in_wall,
    shortest,
    spots,
    stretch_within,
    walls,
)

HALF = Fraction(1, 2)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(walls, spots)
def test_only_the_inside_of_a_wall_square_blocks_sight_and_both_ways(areas, start):
    assume(not in_wall(start, areas))
    board = Grid(SIZE, areas)
    squares = [
        (x - HALF, y - HALF, x + HALF, y + HALF) for x, y in EVERYWHERE if in_wall((x, y), areas)
    ]
    for end in filter(board.is_open, EVERYWHERE):
        clear = not any(stretch_within(start, end, square) for square in squares)
        assert board.sees(start, end) == board.sees(end, start) == clear


@settings(derandomize=True, deadline=None)
@given(walls, spots, st.lists(spots, max_size=12))
def test_ways_are_those_of_a_plain_search(areas, start, blockers):
    assume(not in_wall(start, areas) and start not in blockers)
    free = {spot for spot in EVERYWHERE if not in_wall(spot, areas)} - set(blockers)

    def steps_from(spot):
        around = {(spot[0] + x, spot[1] + y) for x in (-1, 0, 1) for y in (-1, 0, 1)}
        return [(1, near) for near in around & free]

    board, lengths = Grid(SIZE, areas), shortest(start, steps_from)
    for end in EVERYWHERE:
        assert board.way(start, end, tuple(blockers)) == lengths.get(end)


@settings(derandomize=True, deadline=None)
@given(walls, spots, st.sets(spots, max_size=20))
def test_no_free_square_is_nearer_than_the_nearest(areas, spot, taken):
    board = Grid(SIZE, areas)
    free = [near for near in EVERYWHERE if not in_wall(near, areas) and near not in taken]
    found = board.nearest_free(spot, taken)
    assert found in free
    assert board.distance(spot, found) == min(board.distance(spot, near) for near in free)

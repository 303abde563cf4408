from fractions import Fraction
from random import Random

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine import limits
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
# Single stones often touch at a corner, which larger walls seldom do.
stones = st.lists(spots.map(lambda spot: spot * 2), min_size=15, max_size=30)
walls = walls | stones


def touching_corners(areas):
    return [
        (x + HALF, y + HALF) * 2
        for x, y in EVERYWHERE
        for pair in ([(x, y), (x + 1, y + 1)], [(x + 1, y), (x, y + 1)])
        if all(in_wall(spot, areas) for spot in pair)
    ]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(walls, spots)
def test_the_inside_of_a_wall_blocks_sight_and_so_do_two_that_touch(areas, start):
    assume(not in_wall(start, areas))
    board = Grid(SIZE, areas)
    squares = [
        (x - HALF, y - HALF, x + HALF, y + HALF) for x, y in EVERYWHERE if in_wall((x, y), areas)
    ]
    first, corners = Grid.under_revision(SIZE, areas, 1), touching_corners(areas)
    for end in filter(board.is_open, EVERYWHERE):
        clear = not any(stretch_within(start, end, square) for square in squares)
        assert first.sees(start, end) == clear
        clear &= all(stretch_within(start, end, corner) is None for corner in corners)
        assert board.sees(start, end) == board.sees(end, start) == clear


@settings(derandomize=True, deadline=None)
@given(walls, spots, st.lists(spots, max_size=12))
def test_ways_are_those_of_a_plain_search(areas, start, blockers):
    assume(not in_wall(start, areas) and start not in blockers)
    free = {spot for spot in EVERYWHERE if not in_wall(spot, areas)} - set(blockers)

    def steps_from(spot):
        around = {(spot[0] + x, spot[1] + y) for x in (-1, 0, 1) for y in (-1, 0, 1)}
        return [
            (1, near)
            for near in around & free
            if not (in_wall((spot[0], near[1]), areas) and in_wall((near[0], spot[1]), areas))
        ]

    board, lengths = Grid(SIZE, areas), shortest(start, steps_from)
    for end in EVERYWHERE:
        assert board.way(start, end, tuple(blockers)) == lengths.get(end)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(walls, spots, st.sets(spots, max_size=8))
def test_the_squares_first_met_are_those_with_the_shortest_way(areas, goal, sought):
    assume(not in_wall(goal, areas) and goal not in sought)
    board = Grid(SIZE, areas)
    ways = {spot: way for spot in sought if (way := board.way(goal, spot))}
    met = board.first_met(board.mask_of([goal]), board.floor, board.mask_of(sought))
    assert set(board.spots_of(met)) == {spot for spot in ways if ways[spot] == min(ways.values())}


def test_a_winding_way_is_as_long_whichever_were_asked_for_before():
    side = 41
    baffles = [(x, x // 2 % 2, x, side - 2 + x // 2 % 2) for x in range(1, side, 2)]
    board, ends = Grid((side, side), baffles), [(x, 20) for x in (20, 40, 2, 38, 18, 40)]
    lengths = [board.way((0, 0), end) for end in ends]
    assert lengths == [20 + 20 * x for x, _ in ends]


@settings(derandomize=True, deadline=None)
@given(walls, spots, st.sets(spots, max_size=20))
def test_no_free_square_is_nearer_than_the_nearest(areas, spot, taken):
    board = Grid(SIZE, areas)
    free = [near for near in EVERYWHERE if not in_wall(near, areas) and near not in taken]
    found = board.nearest_free(spot, taken)
    assert found in free
    assert board.distance(spot, found) == min(board.distance(spot, near) for near in free)


@settings(derandomize=True, deadline=None)
@given(walls, spots, st.sets(spots, max_size=40))
def test_someone_moved_aside_goes_by_the_shortest_way_if_there_is_any(areas, spot, taken):
    assume(not in_wall(spot, areas))
    board, taken = Grid(SIZE, areas), {*taken, spot}
    free = [near for near in EVERYWHERE if not in_wall(near, areas) and near not in taken]
    ways = [way for near in free if (way := board.way(spot, near))]
    for found in board.nearest_free_spots(spot, taken):
        assert found in free
        assert board.way(spot, found) == min(ways, default=None)


def test_a_long_move_has_as_many_ends_in_each_direction():
    ends = set(Grid((41, 41), []).destinations((20, 20), 15, [(30, 27)]))
    beside = {(30 + x, 27 + y) for x in (-1, 0, 1) for y in (-1, 0, 1)}
    assert beside <= ends and len(ends) < 200
    assert {image for x, y in ends - beside for image in [(40 - x, y), (y, x)]} <= ends


@settings(derandomize=True, deadline=None)
@given(walls, spots, st.integers(0, 12), st.sampled_from([1, 2]))
def test_a_zone_is_all_that_is_in_reach_and_in_sight(areas, centre, reach, revision):
    board = Grid.under_revision(SIZE, areas, revision)
    seen = [at for at in filter(board.is_open, EVERYWHERE) if board.reaches(centre, at, reach)]
    assert board.zone(centre, reach) == board.mask_of(seen)


def test_sight_across_the_largest_board_is_the_same_among_many_walls():
    chance, side = Random(1), limits.GRID_SIDE
    areas = [(chance.randrange(side), chance.randrange(1, side)) * 2 for _ in range(60)]
    board, alone = Grid((side, side), areas), [Grid((side, side), [area]) for area in areas]
    zone = board.zone((0, 0), side)
    far = [at for n in range(side) for at in ((n, side - 1), (side - 1, n)) if board.is_open(at)]
    seen = [at for at in far if all(each.sees((0, 0), at) for each in alone)]
    assert 0 < len(seen) < len(far)
    assert [at for at in far if board.sees((0, 0), at)] == seen
    assert [at for at in far if zone & board.mask_of([at])] == seen

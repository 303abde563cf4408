from itertools import pairwise, product

from hypothesis import given
from hypothesis import strategies as st

from engine.board.base import square_distance
from engine.board.bodies import doubled_centre, squares_of
from engine.mechanics import space
from tests.engine.board.geometry import EVERYWHERE, in_wall, shortest, spots
from tests.engine.mechanics.layouts import Layout, fits, layouts, mirrors, seeded


def cast(layout):
    state = layout.state()
    return state, state.characters["A"], state.characters["B"]


def squares_taken(bodies):
    return {spot for body in bodies for spot in squares_of(*body)}


def is_lopsided(layout):
    """With all the centres in one line, nothing but x and y can tell its two sides apart."""
    (x, y), (x2, y2), *rest = [doubled_centre(*body) for body in layout.bodies]
    return any((x2 - x) * (y3 - y) != (y2 - y) * (x3 - x) for x3, y3 in rest)


@seeded
@given(layouts(), st.integers(0, 8))
def test_range_and_sight_are_those_of_the_best_two_squares(layout, reach):
    state, one, other = cast(layout)
    board, pairs = state.rules.board, [*product(*(squares_of(*b) for b in layout.bodies[:2]))]
    assert space.distance(state, one, other) == min(board.distance(*pair) for pair in pairs)
    expected = any(board.reaches(*pair, reach) for pair in pairs)
    assert space.reaches(state, one, other, reach) == expected
    assert space.reaches(state, other, one, reach) == expected


def test_a_big_creature_touches_the_ground_under_any_of_its_squares():
    state, big, small = cast(Layout([((0, 0), 2), ((9, 0), 1)], rough=[((4, 4, 5, 5), 1)]))
    assert space.grounds_at(state, big, (3, 3)) == ["g0"]
    assert space.grounds_at(state, small, (3, 3)) == space.grounds_at(state, big, (6, 5)) == []


@seeded
@given(layouts(), st.integers(0, 9), st.booleans(), mirrors)
def test_a_slide_ends_on_free_ground_and_alike_in_a_mirror(layout, length, towards, mirror):
    (state, mover, anchor), size = cast(layout), layout.bodies[0][1]
    end = space.slide(state, mover, anchor, length, towards=towards)
    assert fits(end, size, layout.walls, squares_taken(layout.bodies[1:]))
    assert state.rules.board.distance(mover.at, end) <= length
    assert space.slide(*cast(layout.seen_in(mirror)), length, towards=towards) == mirror(end, size)


def test_a_slide_goes_its_length_or_stops_before_what_is_in_the_way():
    def end(*bodies, length=3, towards=False, **more):
        return space.slide(*cast(Layout(bodies, **more)), length, towards=towards)

    two = ((4, 4), 1), ((3, 4), 1)
    assert end(*two) == end(*two, rough=[((5, 4, 9, 4), 3)]) == (7, 4)
    assert end(*two, length=99) == (11, 4)
    assert end(*two, walls=[(6, 4, 6, 4)]) == end(*two, ((6, 3), 2)) == (5, 4)
    assert end(*two, towards=True) == (4, 4)
    assert end(((9, 4), 1), ((0, 3), 3), length=99, towards=True) == (3, 4)
    assert end(((4, 4), 1), ((3, 3), 1), walls=[(5, 4, 5, 4), (4, 5, 4, 5)]) == (4, 4)
    assert end(((1, 1), 1), ((0, 0), 1), length=10, scenario="sands") == (8, 8)


@seeded
@given(layouts(["squares"]), spots)
def test_a_route_costs_what_the_cheapest_way_does(layout, end):
    (state, mover, _), (start, size) = cast(layout), layout.bodies[0]
    opponents = squares_taken(layout.bodies[1::2])

    def cost(at):
        under = squares_of(at, size)
        return max([1, *(n for area, n in layout.rough if any(in_wall(s, [area]) for s in under))])

    def steps_from(at):
        for x, y in product(range(at[0] - 1, at[0] + 2), range(at[1] - 1, at[1] + 2)):
            if fits((x, y), size, layout.walls, opponents):
                if fits((x, at[1]), size, layout.walls) or fits((at[0], y), size, layout.walls):
                    yield cost((x, y)), (x, y)

    length, route = shortest(start, steps_from).get(end), space.route(state, mover, end)
    if not length:
        assert route == [end]
        return
    room = state.rules.board.for_size(size)
    assert sum(map(cost, route)) == length == room.way(start, end, room.barred_by(opponents))
    assert route[-1] == end
    assert all((cost(to), to) in steps_from(at) for at, to in pairwise([start, *route]))


@seeded
@given(layouts(["sands"]), spots)
def test_a_route_in_centimetres_goes_in_small_steps_clear_of_walls(layout, end):
    state, mover, _ = cast(layout)
    route = space.route(state, mover, end)
    assert route[-1] == end
    if length := state.rules.board.way(mover.at, end):
        assert len(route) <= length
        assert not any(in_wall(spot, layout.walls) for spot in route)
        assert all(square_distance(*step) <= 8 for step in pairwise([mover.at, *route]))


@seeded
@given(layouts().filter(is_lopsided), spots, mirrors)
def test_a_route_is_alike_in_a_mirror(layout, end, mirror):
    size = layout.bodies[0][1]
    route = space.route(*cast(layout)[:2], end)
    mirrored = space.route(*cast(layout.seen_in(mirror))[:2], mirror(end, size))
    assert mirrored == [mirror(spot, size) for spot in route]


def test_a_route_is_straight_unless_a_hazard_can_be_passed_at_no_cost():
    def route(**more):
        return space.route(*cast(Layout([((0, 4), 1), ((11, 8), 1)], **more))[:2], (4, 4))

    assert route() == route(hazards=[(2, 0, 2, 8)]) == [(1, 4), (2, 4), (3, 4), (4, 4)]
    assert route(hazards=[(2, 4, 2, 8)]) == [(1, 4), (2, 3), (3, 4), (4, 4)]


@seeded
@given(layouts().filter(is_lopsided), st.integers(1, 4), mirrors)
def test_a_free_spot_is_found_if_there_is_one_and_alike_in_a_mirror(layout, size, mirror):
    size = size if layout.scenario == "squares" else 1
    (state, anchor, _), (other, reflected, _) = cast(layout), cast(layout.seen_in(mirror))
    free = [at for at in EVERYWHERE if fits(at, size, layout.walls, squares_taken(layout.bodies))]
    near = space.free_spot_near(state, anchor.at, size)
    beside = space.free_spot_beside(state, anchor, size)
    if not free:
        assert near is beside is None
        return
    assert {near, beside} <= set(free)
    assert space.free_spot_near(other, mirror(anchor.at, size), size) == mirror(near, size)
    assert space.free_spot_beside(other, reflected, size) == mirror(beside, size)


def test_their_own_squares_are_free_to_whoever_is_left_out():
    state, big, _ = cast(Layout([((0, 0), 3), ((9, 0), 1)]))
    assert space.free_spot_near(state, (1, 1), 3, besides=big) == (1, 1)

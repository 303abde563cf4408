import json

from hypothesis import given
from hypothesis import strategies as st

from engine.board.bodies import squares_of
from engine.effects.language.tables import Shape
from engine.mechanics.areas import aims, covered, outline
from engine.mechanics.space import reaches_spot
from tests.engine.board.geometry import EVERYWHERE, spots
from tests.engine.mechanics.layouts import Layout, layouts, mirrors, seeded

shapes = st.builds(
    lambda kind, length: Shape(**{kind: length}),
    st.sampled_from(["radius", "cone", "line"]),
    st.integers(1, 7),
)


def cast(layout):
    state = layout.state()
    return state, state.characters["A"]


def names(state, user, shape, aim):
    return "".join(each.name for each in covered(state, user, shape, aim))


def picture(shape, aim, size=1, **more):
    state, user = cast(Layout([((0, 2), size), ((11, 8), 1)], **more))
    squares = outline(state, user, shape, aim)["squares"]
    return ["".join(".x"[[x, y] in squares] for x in range(5)) for y in range(5)]


def test_the_shapes_on_squares():
    assert picture(Shape(cone=2), (4, 2)) == ["..x..", ".xx..", ".xx..", ".xx..", "..x.."]
    assert picture(Shape(cone=2), (1, 3)) == [".....", ".....", ".xx..", "xxx..", "xxx.."]
    assert picture(Shape(line=3), (1, 2)) == [".....", ".....", ".xxx.", ".....", "....."]
    assert picture(Shape(line=4), (3, 0)) == ["...x.", ".xx..", ".....", ".....", "....."]
    assert picture(Shape(radius=1), (3, 1)) == ["..xxx", "..xxx", "..xxx", ".....", "....."]
    assert picture(Shape(radius=1), None, 2) == [".....", "xxx..", "xxx..", "xxx..", "xxx.."]


def test_a_wall_shelters_those_behind_it():
    bodies = [((0, 2), 1), ((3, 2), 1), ((1, 2), 1)]
    for shape, expected in ((Shape(line=5), "BC"), (Shape(cone=5), "BC"), (Shape(radius=3), "ABC")):
        assert names(*cast(Layout(bodies)), shape, (1, 2)) == expected
        sheltered = names(*cast(Layout(bodies, [(2, 1, 2, 3)])), shape, (1, 2))
        assert sheltered == expected.replace("B", "")


def test_the_fallen_are_covered_but_not_aimed_at():
    state, user = cast(Layout([((0, 2), 1), ((3, 2), 1)]))
    state.characters["B"].down = True
    assert names(state, user, Shape(line=5), (3, 2)) == "B"
    assert aims(state, user, Shape(line=5), None) == []


def test_the_shapes_in_centimetres():
    bodies = [((20, 20), 1), ((30, 21), 1), ((27, 27), 1), ((28, 28), 1), ((19, 20), 1)]
    state, user = cast(Layout(bodies, size=(60, 60), scenario="sands"))
    assert names(state, user, Shape(cone=11), (40, 20)) == "BC"
    assert names(state, user, Shape(line=11), (40, 20)) == "B"
    assert names(state, user, Shape(radius=10), None) == "ACE"
    assert outline(state, user, Shape(radius=4), (9, 8)) == {"circle": [9, 8, 4]}
    line = outline(state, user, Shape(line=11), (40, 20))
    assert line == {"polygon": [[20, 22], [31, 22], [31, 18], [20, 18]]}
    cone = outline(state, user, Shape(cone=10), (40, 20))["polygon"]
    assert (cone[0], cone[1], cone[5], cone[-1]) == ([20, 20], [27, 13], [30, 20], [27, 27])


@seeded
@given(layouts(), shapes, spots, mirrors)
def test_an_area_covers_the_same_characters_in_a_mirror(layout, shape, aim, mirror):
    expected = names(*cast(layout), shape, aim)
    assert names(*cast(layout.seen_in(mirror)), shape, mirror(aim)) == expected


@seeded
@given(layouts(["squares"]), shapes, st.none() | spots)
def test_those_covered_are_those_on_the_squares_drawn(layout, shape, aim):
    state, user = cast(layout)
    drawn = json.loads(json.dumps(outline(state, user, shape, aim)))["squares"]
    on_them = [any([*spot] in drawn for spot in squares_of(*body)) for body in layout.bodies]
    expected = "".join(name for name, is_on in zip(state.order, on_them, strict=True) if is_on)
    assert names(state, user, shape, aim) == expected


@seeded
@given(layouts(), shapes, st.integers(0, 8), mirrors)
def test_aims_are_in_reach_distinct_and_as_good_in_a_mirror(layout, shape, reach, mirror):
    (state, user), mirrored = cast(layout), cast(layout.seen_in(mirror))
    offered = aims(state, user, shape, reach)
    groups = [names(state, user, shape, aim) for aim in offered]
    assert len(groups) == len(set(groups) - {""}) <= 24
    assert all(reaches_spot(state, user, aim, shape.cone or shape.line or reach) for aim in offered)
    assert [names(*mirrored, shape, aim) for aim in aims(*mirrored, shape, reach)] == groups


@seeded
@given(layouts(["squares"]), shapes, st.integers(0, 8))
def test_no_square_in_reach_beats_every_aim_offered(layout, shape, reach):
    state, user = cast(layout)

    def tally(aim):
        teams = [each.team for each in covered(state, user, shape, aim)]
        return len(teams) - teams.count(user.team), teams.count(user.team)

    offered = [*map(tally, aims(state, user, shape, reach))]
    for aim in EVERYWHERE:
        if reaches_spot(state, user, aim, shape.cone or shape.line or reach):
            foes, allies = tally(aim)
            assert not foes or any(more >= foes and fewer <= allies for more, fewer in offered)


def test_a_radius_round_its_user_has_the_one_aim():
    assert aims(*cast(Layout([((0, 2), 1), ((3, 2), 1)])), Shape(radius=1), None) == [None]

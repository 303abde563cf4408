from itertools import product

import pytest

from engine.board.grid import Grid
from engine.board.plane import Plane


@pytest.mark.parametrize(("kind", "distance", "way_round"), [(Grid, 6, 6), (Plane, 6, 3 + 2 + 3)])
def test_a_survey_gives_the_way_round_only_where_sight_is_blocked(kind, distance, way_round):
    board = kind((9, 9), [(4, 3, 4, 5)])
    assert board.outlooks[1, 4][7, 4] == (distance, 36, way_round)
    assert board.outlooks[1, 0][7, 0] == (distance, 36, 0)


@pytest.mark.parametrize("kind", [Grid, Plane])
def test_what_is_remembered_is_bounded_and_changes_no_answer(kind, monkeypatch):
    monkeypatch.setattr("engine.board.outlook._MOST_SURVEYS", 50)
    board = kind((6, 6), [(2, 2, 3, 3)])
    spots = [*filter(board.is_open, board.spots_in((0, 0, 6, 6)))]
    for start in spots:
        for end in spots:
            reaches = board.distance(start, end) <= 3 and board.sees(start, end)
            assert board.reaches(start, end, 3) == reaches
            assert board.outlooks[start][end][0] == board.distance(start, end)
            assert board.reaches(start, end, 3) == reaches
            assert sum(map(len, board.outlooks.values())) <= 50


@pytest.mark.parametrize("costs", [(), (((0, 0, 1, 5), 3),)])
@pytest.mark.parametrize("kind", [Grid, Plane])
def test_a_survey_is_the_same_whichever_were_made_before(kind, costs):
    forwards, backwards = (kind.under_revision((6, 6), [(2, 1, 3, 4)], 2, costs) for _ in "fb")
    pairs = list(product(forwards.spots_in((0, 0, 6, 6)), repeat=2))
    surveys = [forwards.outlooks[start][end] for start, end in pairs]
    assert surveys[::-1] == [backwards.outlooks[start][end] for start, end in pairs[::-1]]

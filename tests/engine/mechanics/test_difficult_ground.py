import pickle

import pytest

from engine.kernel.decide import check
from engine.story.maps import draw_map
from events.errors import TurnwrightError
from events.kinds.combat import Damage, Moved
from tests.support import Scene, command, only, play_session, rulebook

# Ila, at [2, 2], can go 4 squares.
MUD = "board.ground.mud={ area = [0, 0, 15, 1], cost = 2 }"


def length(scene, row):
    return only(Moved, scene.play(row))[0].amount


def test_a_step_into_it_counts_its_cost_and_a_step_out_counts_one():
    assert length(Scene("squares", MUD), "Ila,move,,,2 0") == 4
    assert length(Scene("squares", MUD, "Ila.at=[2, 1]"), "Ila,move,,,1 2") == 1


def test_a_move_goes_round_when_that_is_cheaper():
    pool = "board.ground.pool={ area = [1, 1, 3, 1], cost = 9 }"
    assert length(Scene("squares", pool), "Ila,move,,,2 0") == 4


def test_the_dearest_of_overlapping_grounds_counts():
    bog = "board.ground.bog={ area = [0, 1, 15, 1], cost = 3 }"
    assert length(Scene("squares", MUD, bog), "Ila,move,,,2 1") == 3


def test_it_slows_a_big_creature_with_any_square_on_it():
    mud = "board.ground.mud={ area = [5, 3, 5, 3], cost = 2 }"
    assert length(Scene("squares", mud, "Boar.size=2"), "Boar,move,,,4 2") == 2


def test_a_refusal_names_it_only_when_it_made_the_way_longer():
    state = Scene("squares", MUD).state
    assert check(state, command("Ila,move,,,5 0"))[1] == (
        "The shortest way from (2, 2) to (5, 0) is 6 squares, allowing for difficult ground; "
        "Ila can go 4 squares."
    )
    assert "difficult" not in check(state, command("Ila,move,,,2 9"))[1]


def test_a_hazard_is_avoided_only_with_the_speed_that_the_ground_leaves():
    def damage(*ground):
        scene = Scene("squares", "Ila.at=[0, 4]", *ground)
        return [each.amount for each in only(Damage, scene.play("Ila,move,,,0 6"))]

    assert damage() == []
    assert damage("board.ground.mud={ area = [2, 5, 2, 5], cost = 2 }") == [3]


def test_the_moves_proposed_are_those_within_speed():
    board = rulebook("squares", MUD).board
    within = {at for at in board.spots_in((0, 0, 15, 9)) if (board.way((2, 2), at) or 9) <= 4}
    assert set(board.destinations((2, 2), 4, [])) == within | {(2, 2)}
    assert pickle.loads(pickle.dumps(board)).way((2, 2), (2, 0)) == 4


def test_the_map_shows_it():
    lines = draw_map(Scene("squares", MUD).state).splitlines()
    assert set(lines[0].split()) == {":"}
    assert lines[10].endswith(": difficult ground")


def test_ground_that_cannot_be_played_is_refused_on_loading():
    with pytest.raises(TurnwrightError, match="off the board"):
        rulebook("squares", "board.ground.mud={ area = [0, 0, 16, 1] }")
    with pytest.raises(TurnwrightError, match="not played on squares"):
        rulebook("sands", MUD)


@pytest.mark.parametrize("policy", ["greedy", "tactics"])
def test_policies_walk_round_ground_that_they_cannot_cross(policy):
    lines = '[{ action = "attack" }, { action = "move", towards = "nearest" }]'
    rules = rulebook(
        "squares",
        *("Boar.at=[4, 0]", "Ila.at=[11, 0]", "Jon.at=[15, 9]", "Crow.at=[0, 9]", "board.walls=[]"),
        "board.ground.bog={ area = [6, 0, 8, 6], cost = 20 }",
        *(f"{name}.tactics=[{{ action = 'end' }}]" for name in ("Ila", "Jon", "Crow")),
        "options.core.disabled=['surrender', 'flee', 'skill', 'threaten', 'examine']",
        f"Boar.tactics={lines}" if policy == "tactics" else "Boar.policy='greedy'",
    )
    assert any(blow.actor == "Boar" for blow in only(Damage, play_session(rules).events))

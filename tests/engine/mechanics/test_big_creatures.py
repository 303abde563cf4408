"""The Boar is two squares wide, at [3, 2], so that it also covers [4, 2], [3, 3] and [4, 3]."""

import pytest

from engine.kernel.decide import check, condition_results
from engine.story.maps import draw_map
from events.errors import TurnwrightError
from events.kinds.combat import Damage, Moved, Revived
from tests.support import Scene, command, only, play_session, rulebook

BIG = "Boar.size=2"


def words(scene, row):
    scene.turn_of(row.partition(",")[0])
    return check(scene.state, command(row))[1]


def test_range_is_measured_to_the_nearest_square():
    scene = Scene("squares", BIG, "Ila.at=[5, 4]", "Jon.at=[6, 4]")
    assert check(scene.state, command("Ila,attack,Boar,axe")) is None
    assert "Boar is 2 squares away and in sight" in words(scene, "Jon,attack,Boar,axe")
    scene.turn_of("Boar")
    assert check(scene.state, command("Boar,attack,Ila,axe")) is None


def test_it_is_in_sight_if_any_square_is():
    for wall, seen in (([5, 2, 5, 2], True), ([5, 1, 5, 4], False)):
        scene = Scene("squares", BIG, "Ila.at=[9, 2]", f"board.walls=[{wall}]")
        assert (check(scene.state, command("Ila,attack,Boar,dart")) is None) == seen


def test_nobody_stops_on_or_crosses_any_of_its_squares():
    scene = Scene("squares", BIG, "Ila.at=[5, 3]", "Jon.at=[0, 0]")
    assert words(scene, "Ila,move,,,4 3") == "Boar stands on (4, 3)."
    assert only(Moved, scene.play("Ila,move,,,3 1"))[0].amount == 3


def test_it_stops_only_where_all_of_it_fits():
    scene = Scene("squares", BIG)
    assert words(scene, "Boar,move,,,1 3") == "Jon stands on (2, 3)."
    assert words(scene, "Boar,move,,,5 4").endswith("would be partly inside a wall.")
    assert words(scene, "Boar,move,,,3 9").endswith("would be partly off the board.")
    scene.play("Boar,move,,,4 3")


def test_it_needs_a_gap_as_wide_as_itself():
    narrow = Scene("squares", BIG, "board.walls=[[5, 0, 5, 1], [5, 3, 5, 9]]")
    assert words(narrow, "Boar,move,,,6 2") == "There is no way from (3, 2) to (6, 2)."
    Scene("squares", BIG, "board.walls=[[5, 0, 5, 1], [5, 4, 5, 9]]").play("Boar,move,,,6 2")


def test_a_hazard_under_any_square_hurts_it():
    scene = Scene("squares", BIG, "board.hazard.embers.area=[5, 1, 5, 1]")
    assert [each.amount for each in only(Damage, scene.play("Boar,move,,,4 0"))] == [3]


def test_its_aura_spreads_from_every_square():
    scene = Scene("squares", BIG, "Boar.aura={range=1}", "Jon.at=[5, 4]")
    assert [each.target for each in only(Damage, scene.turn_of("Jon"))] == ["Jon"]


def test_it_flees_by_whichever_side_touches_the_edge():
    Scene("squares", BIG, "Boar.at=[14, 4]").play("Boar,flee")


def test_a_call_to_surrender_carries_to_its_nearest_square():
    scene = Scene("squares", BIG, "Ila.at=[6, 2]", "options.rings.surrender_range=2")
    results = condition_results(scene.state, command("Ila,surrender,Boar"))
    assert [each.holds for each in results if "2 squares away" in each.words] == [True]


def test_it_rises_clear_of_whoever_stands_on_any_of_its_squares():
    scene = Scene("squares", BIG, "Boar.start.hp=0", "Crow.at=[5, 2]")
    scene.play("Ila,move,,,4 3")
    [rose] = only(Revived, scene.play("GM,set,Boar,hp=3"))
    assert rose.at == (3, 1)
    assert scene.refusal("GM,set,Crow,at=4 2") == "core.blocked"


def test_copies_start_clear_of_one_another_and_of_walls():
    for seed in range(20):
        herd = "Boar.size=3", "Boar.count=4", "Boar.at=[3, 3, 15, 9]"
        state = Scene("squares", *herd, seed=b"%d" % seed).state
        taken = state.taken_spots()
        assert len(set(taken)) == 4 * 9 + 3
        assert all(map(state.rules.board.is_open, taken))


def test_the_map_marks_every_square():
    rows = draw_map(Scene("squares", BIG).state).splitlines()
    assert [row[:9] for row in rows[2:4]] == [". . I B B", ". . J B B"]


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        (["Boar.size=7"], "the limit is 6"),
        ([BIG, "Boar.at=[5, 4]"], "would be in a wall or off the board"),
        ([BIG, "Boar.at=[15, 0, 15, 9]"], "would be in a wall or off the board"),
        ([BIG, "Crow.at=[4, 3]"], "Crow would overlap Boar"),
        (["Boar.size=3", "Boar.count=18"], "fewer open squares"),
    ],
)
def test_one_that_cannot_be_placed_is_refused_on_loading(overrides, message):
    with pytest.raises(TurnwrightError, match=message):
        rulebook("squares", *overrides)


def test_it_needs_a_board_of_squares():
    name = next(iter(rulebook("sands").sheets))
    with pytest.raises(TurnwrightError, match="not played on squares"):
        rulebook("sands", f"{name}.size=2")


@pytest.mark.parametrize("walker", ["Boar", "Ila"])
@pytest.mark.parametrize("policy", ["greedy", "tactics"])
def test_policies_find_the_way_to_a_fight(walker, policy):
    """The near gap in the wall is too narrow for the Boar, and only the walker stirs."""
    lines = '[{ action = "attack" }, { action = "move", towards = "nearest" }]'
    rules = rulebook(
        "squares",
        *("Boar.size=3", "Boar.at=[1, 0]", "Ila.at=[12, 1]"),
        *("Jon.start.hp=0", "Jon.start.statuses=['dead']", "Jon.at=[15, 9]"),
        *("Crow.start.hp=0", "Crow.start.statuses=['dead']", "Crow.at=[0, 9]"),
        "board.walls=[[7, 0, 7, 0], [7, 2, 7, 6]]",
        "options.core.disabled=['surrender', 'flee', 'skill', 'threaten', 'examine']",
        *(f"{name}.abilities=['axe']" for name in ("Boar", "Ila")),
        f"{'Ila' if walker == 'Boar' else 'Boar'}.tactics=[{{ action = 'end' }}]",
        f"{walker}.tactics={lines}" if policy == "tactics" else f"{walker}.policy='greedy'",
    )
    events = play_session(rules).events
    assert any(blow.actor == walker for blow in only(Damage, events))
    assert sum(move.amount for move in only(Moved, events)) <= (20 if walker == "Boar" else 8)

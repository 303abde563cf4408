import pytest

from actors.session import play_out
from events.kinds.table import Forfeited, Refused, TurnStarted
from tests.support import Scene, covers, only


@covers("core.refusal")
@pytest.mark.parametrize("row", ["Ila,juggle", "Nobody,end", "Ila,set,Ila,hp=1", "Ila,begin"])
def test_nonsense_is_logged_and_costs_nothing(row):
    scene = Scene("squares")
    assert scene.refusal(row, wait_for_turn=False) == "core.refusal"
    assert type(scene.game.events[-1]) is Refused
    assert scene.state.actions_left == 3


def test_a_miss_is_spent_and_the_turn_can_always_end():
    scene = Scene("squares")
    scene.play(*["Ila,attack,Boar,axe,,1 2 3"] * 3)
    assert scene.state.actions_left == 0
    assert scene.play("Ila,end") == [TurnStarted("Jon", 1, 2, 3)]


@covers("core.down")
@pytest.mark.parametrize(
    "row", ["Jon,move,,,2 4", "Jon,end", "Ila,heal,Jon,poultice", "Boar,attack,Jon,axe,,6 6 6"]
)
def test_the_fallen_neither_act_nor_are_targets(row):
    assert Scene("squares", "Jon.start.hp=0").refusal(row) == "core.down"


@covers("core.dice_count")
@pytest.mark.parametrize("dice", ["", "6 6", "6 6 6 6", "6 6 7", "0 6 6", "6 6 6 / 1"])
def test_typed_dice_must_be_those_called_for(dice):
    assert Scene("squares").refusal(f"Ila,attack,Boar,axe,,{dice}") == "core.dice_count"


def test_any_other_fault_is_cited_before_the_dice():
    assert Scene("squares").refusal("Ila,attack,Crow,axe,,6") == "core.range"


@covers("core.disabled")
def test_a_disabled_action_is_refused_and_another_games_is_ignored():
    scene = Scene("squares", 'options.core.disabled=["threaten", "sprint"]')
    assert scene.refusal("Ila,threaten") == "core.disabled"
    scene.play("Ila,examine,Boar")


@covers("core.forfeit")
def test_a_policy_that_raises_loses_only_its_turn():
    class Broken:
        def choose(self, view):
            raise RuntimeError("no idea")

    scene = Scene("squares", "options.core.round_cap=1")
    play_out(scene.game, dict.fromkeys(scene.state.characters, Broken()))
    assert [e.actor for e in only(Forfeited, scene.game.events)] == ["Ila", "Jon", "Boar", "Crow"]

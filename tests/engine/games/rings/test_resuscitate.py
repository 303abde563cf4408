import pytest

from events.kinds.combat import Fell, Revived
from events.kinds.table import TurnStarted
from tests.support import Scene, covers, only

RULE = "rings.resuscitate"


@covers("rings.knocked_out", RULE)
def test_the_knocked_out_get_up_with_1_hp_and_no_statuses_and_act_in_their_place():
    scene = Scene("squares", 'Boar.start={hp=2, statuses=["slow"]}')
    assert scene.play("Ila,attack,Boar,axe,,6 1 1")[-1] == Fell(
        "Ila", "Boar", "knocked_out", "rings.knocked_out"
    )
    assert scene.play("Jon,resuscitate,Boar") == [
        Revived("Jon", "Boar", 1, 1, (3, 2), ("slow", "knocked_out"), RULE)
    ]
    assert scene.play("Jon,end") == [TurnStarted("Boar", 1, 3, 3)]


@pytest.mark.parametrize("target", ["Jon", "Crow"])
def test_the_target_is_adjacent_and_knocked_out(target):
    assert Scene("squares", "Crow.start.hp=0").refusal(f"Ila,resuscitate,{target}") == RULE


def test_they_rise_beside_whoever_stands_on_their_square():
    scene = Scene("squares", "Jon.start.hp=0")
    scene.play("Ila,move,,,2 3", "Ila,resuscitate,Jon")
    assert scene.state.rules.board.distance(scene["Jon"].at, (2, 3)) == 1


def test_revivals_can_be_limited_for_each_character():
    scene = Scene("squares", "options.rings.revivals=1", "Jon.start.hp=0", "Boar.start.hp=0")
    scene.play("Ila,resuscitate,Jon", "GM,set,Jon,hp=0")
    assert scene.refusal("Ila,resuscitate,Jon") == RULE
    scene.play("Ila,resuscitate,Boar")


@covers("rings.after_fight")
def test_even_a_draw_gets_the_players_up_and_only_them():
    scene = Scene("squares", "options.core.round_cap=1", "Jon.start.hp=0", "Boar.start.hp=0")
    assert only(Revived, scene.play("Crow,end")) == [
        Revived(None, "Jon", 1, 1, (2, 3), ("knocked_out",), "rings.after_fight")
    ]


def test_with_nobody_standing_nobody_gets_up():
    scene = Scene("squares", "Jon.start.hp=0", "Ila.start.hp=1")
    assert not only(Revived, scene.play("Boar,attack,Ila,axe,,6 6 6", "Boar,end"))


def test_between_fights_the_fallen_are_up_at_once():
    scene = Scene("journey")
    scene.play("GM,set,Vik,hp=0")
    assert (scene["Vik"].hp, scene["Vik"].down) == (1, False)

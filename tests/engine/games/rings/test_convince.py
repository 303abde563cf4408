import pytest

from events.kinds.rings import SideChanged
from tests.support import Scene, covers

RULE = "rings.convince"
SURRENDER = "Ila,surrender,Boar,guile+charm,,6 6 / 1"
CONVINCE = "Ila,convince,Boar,,,6 6 / 1"


@covers(RULE, "rings.convinced")
def test_any_captor_may_try_later_with_their_own_scores():
    scene = Scene("squares", "Jon.stats.guile=3")
    scene.play(SURRENDER, "Ila,convince,Boar,,,6 1 / 6", "Crow,end")
    assert list(scene["Boar"].statuses) == ["surrendered"]
    assert scene.play("Jon,convince,Boar,,,6 1 1 / 1")[-1] == SideChanged(
        "Jon", "Boar", "wardens", "poachers", "rings.convinced"
    )
    assert list(scene["Boar"].statuses) == ["convinced"]


@pytest.mark.parametrize("before", ["Ila,threaten", "Boar,yield"])
def test_it_needs_a_surrender_won_by_a_roll(before):
    scene = Scene("squares")
    scene.play(before)
    assert scene.refusal(CONVINCE) == RULE


@covers("rings.convince_roll")
def test_it_uses_the_surrenders_pair():
    scene = Scene("squares")
    scene.play(SURRENDER)
    assert scene.refusal("Ila,convince,Boar,brawn+charm,,6 6 6 / 1") == "rings.convince_roll"
    scene.play("Ila,convince,Boar,guile+charm,,6 6 / 1")


def test_a_convert_is_a_full_member_even_after_a_knock_out():
    scene = Scene("squares")
    scene.play(SURRENDER, CONVINCE, "GM,set,Boar,hp=0", "Ila,resuscitate,Boar")
    scene.play(
        "Boar,threaten",
        "Boar,surrender,Crow,brawn+blades,,6 6 6 / 1",
        "Boar,convince,Crow,,,6 6 6 / 1",
    )
    assert scene["Boar"].team == scene["Crow"].team == "wardens"


def test_an_attack_by_the_new_team_sends_them_back_hostile():
    scene = Scene("squares")
    assert scene.play(SURRENDER, CONVINCE, "Jon,attack,Boar,axe,,1")[0] == SideChanged(
        "Jon", "Boar", "poachers", "poachers", "rings.convinced"
    )
    scene.play("Boar,attack,Ila,axe,,1 1 1")


@covers("rings.convert_leaves")
@pytest.mark.parametrize(
    ("joins", "team", "statuses"), [("false", "poachers", ["left"]), ("true", "wardens", [])]
)
def test_after_the_fight_they_leave_unless_they_join(joins, team, statuses):
    scene = Scene("squares", f"Boar.joins={joins}", "Crow.start.hp=0")
    scene.play(SURRENDER, CONVINCE, "Ila,end")
    assert (scene["Boar"].team, list(scene["Boar"].statuses)) == (team, statuses)

import pytest

from events.kinds.combat import Attempted, StatusEnded
from events.kinds.rings import Surrendered
from tests.support import Scene, covers, only

RULE = "rings.surrender"
WIN = "Ila,surrender,Boar,guile+charm,,6 6 / 6"


@covers(RULE)
def test_the_caller_needs_more_hits_than_the_resolve_roll():
    scene = Scene("squares")
    assert scene.play("Ila,surrender,Boar,guile+charm,,6 1 / 6")[2:] == [
        Attempted("Ila", "Boar", False, 1, 2, RULE)
    ]
    assert scene.play(WIN)[2:] == [
        Attempted("Ila", "Boar", True, 2, 2, RULE),
        Surrendered("Boar", "Ila", ("wardens",), ("guile", "charm"), RULE),
    ]
    assert scene.refusal(WIN) == RULE


@pytest.mark.parametrize("pair", ["", "guile", "guile+brawn", "charm+blades"])
def test_it_takes_a_stat_and_a_skill(pair):
    assert Scene("squares").refusal(f"Ila,surrender,Boar,{pair}") == RULE


@pytest.mark.parametrize(
    ("allows", "forbids"), [('skills=["charm"]', 'skills=["bluster"]'), ("range=1", "range=0")]
)
def test_options_limit_the_skill_and_the_range(allows, forbids):
    Scene("squares", f"options.rings.surrender_{allows}").play(WIN)
    assert Scene("squares", f"options.rings.surrender_{forbids}").refusal(WIN) == RULE


def test_above_the_share_of_hp_it_fails_without_a_roll():
    scene = Scene("squares", "options.rings.surrender_below=0.3", "Boar.hp=10", "Boar.start.hp=4")
    assert scene.play("Ila,surrender,Boar,guile+charm") == [
        Attempted("Ila", "Boar", False, 0, None, RULE)
    ]
    assert scene.refusal("Ila,luck,,,,6 6") == "rings.luck"
    assert only(Surrendered, scene.play("GM,set,Boar,hp=3", WIN))


@covers("rings.yield")
def test_an_opponent_yields_to_every_other_team_for_an_action():
    scene = Scene("squares", "team.crows={}", "Crow.team=crows")
    assert scene.refusal("Ila,yield") == "rings.yield"
    assert scene.play("Boar,yield") == [
        Surrendered("Boar", None, ("wardens", "crows"), (), "rings.yield")
    ]
    assert scene.state.actions_left == 2


@covers("rings.surrendered")
def test_the_surrendered_only_look_after_themselves():
    scene = Scene("squares", "Crow.at=[4, 2]")
    scene.play(WIN)
    assert scene.refusal("Boar,attack,Ila,axe,,6 6 6") == "rings.surrendered"
    assert scene.refusal("Boar,heal,Crow,poultice") == "rings.surrendered"
    scene.play("Boar,heal,Boar,poultice", "Boar,move,,,3 0", "Boar,flee")


@covers("rings.shelter")
def test_surrender_shelters_from_statuses_hazards_and_the_captors_auras():
    scene = Scene("squares", 'Boar.start={hp=4, statuses=["burning"]}', "Ila.aura={range=9}")
    assert scene.play("Ila,threaten", WIN)[-2:] == [
        StatusEnded("Boar", "burning", "rings.shelter"),
        StatusEnded("Boar", "threatened", "rings.shelter"),
    ]
    scene.play("Ila,heal,Boar,poultice", "Boar,move,,,3 4", "Boar,move,,,1 5")
    assert scene["Boar"].hp == 7


@covers("rings.surrender_broken")
def test_a_captors_miss_breaks_it_and_a_friends_hit_does_not():
    scene = Scene("squares")
    scene.play(WIN, "Crow,attack,Boar,dart,,6 1")
    assert "surrendered" in scene["Boar"].statuses
    assert scene.play("Jon,attack,Boar,axe,,1")[0] == StatusEnded(
        "Boar", "surrendered", "rings.surrender_broken"
    )

import pytest

from events.kinds.table import Ruled
from tests.support import Scene, covers


@covers("core.ruling")
@pytest.mark.parametrize(
    ("using", "field", "value"),
    [
        ("hp=5", "hp", 5),
        ("at=3 4", "at", "3 4"),
        ("Slow=TRUE", "slow", True),
        ("team=poachers", "team", "poachers"),
    ],
)
def test_a_setting_is_logged_as_a_ruling(using, field, value):
    assert Scene("squares").play(f"GM,set,Ila,{using}") == [
        Ruled("Ila", field, value, "core.ruling")
    ]


def test_falling_and_rising_follow_from_hp():
    scene = Scene("squares")
    scene.play("GM,set,Jon,hp=0")
    assert list(scene["Jon"].statuses) == ["knocked_out"]
    scene.play("GM,set,Jon,knocked_out=false")
    assert (scene["Jon"].hp, scene["Jon"].down) == (1, False)


def test_a_lower_maximum_takes_hp_with_it():
    scene = Scene("squares")
    scene.play("GM,set,Ila,max_hp=4")
    assert scene["Ila"].hp == 4


@pytest.mark.parametrize(
    "row", ["GM,set,Ila,mood=3", "GM,set,Ila,hp=lots", "GM,set,Ila", "GM,set,Ila+Jon,at=0 0"]
)
def test_a_setting_must_make_sense(row):
    assert Scene("squares").refusal(row) == "core.ruling"


def test_nobody_is_set_on_a_taken_spot():
    scene = Scene("squares")
    assert scene.refusal("GM,set,Ila,at=2 3") == "core.blocked"
    scene.play("GM,set,Jon,left=true", "GM,set,Jon,at=1 1", "Ila,move,,,1 1")
    assert scene.refusal("GM,set,Jon,left=false") == "core.blocked"
    scene.play("GM,set,Jon,left=false+at=0 0")
    assert not scene["Jon"].down

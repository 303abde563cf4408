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


@pytest.mark.parametrize(
    ("using", "field", "value"),
    [
        *((form, "hp", 9) for form in ("hp=+3", "hp+=3", "hp=+=3", "HP = + 3", "hp=+1+hp+=2")),
        *((form, "hp", 3) for form in ("hp=-3", "hp-=3", "hp=-=3", "hp -= 3", "hp=−3", "hp=–3")),
        ("hp=+30", "hp", 10),
        ("hp=-30", "hp", 0),
        ("hp=+30+max_hp=+2", "hp", 12),
        ("max_hp=-30", "max_hp", 1),
        ("energy=+1", "energy", 3),
        ("slow=true+luck+=2", "luck", 3),
        ("karma=-1", "karma", 0),
    ],
)
def test_a_number_with_a_sign_is_a_change_within_its_bounds(using, field, value):
    scene = Scene("squares", "Ila.start.hp=6")
    scene.play(f"GM,set,Ila,{using}")
    assert getattr(scene["Ila"], field) == value


def test_a_change_starts_from_each_targets_own_number():
    scene = Scene("squares")
    scene.play("GM,set,Ila+Jon,hp=-8+brawn=+1+blades-=1")
    assert [(scene[n].hp, scene[n].down, scene[n].score("brawn")) for n in ("Ila", "Jon")] == [
        (2, False, 3),
        (0, True, 2),
    ]
    assert scene["Ila"].score("blades") == scene["Jon"].score("blades") == 0


def test_the_first_revision_knows_no_changes():
    scene = Scene("squares", "options.core.revision=1")
    assert scene.refusal("GM,set,Ila,hp=-3") == "core.hp"
    assert scene.refusal("GM,set,Ila,hp+=3") == "core.ruling"

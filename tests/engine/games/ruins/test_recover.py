import pytest

from events.kinds.combat import Recover
from tests.support import Scene, covers

FAIL = "Oru,recover,,fatigue,,1 2 3"


@covers("ruins.recover", "ruins.recover_fatigue")
@pytest.mark.parametrize(
    ("dice", "gain"), [("1 2 3", 0), ("1 1 3", 1), ("5 5 6", 1), ("6 6 1 / 4", 4)]
)
def test_a_double_gives_1_and_a_double_6_a_die(dice, gain):
    events = Scene("sands", "Oru.start.hp=2").play(f"Oru,recover,,fatigue,,{dice}")
    assert events[-1] == Recover("Oru", "Oru", "hp", gain, 0, 2 + gain, "ruins.recover_fatigue")


@covers("ruins.recover_cap")
@pytest.mark.parametrize(("hp", "gain"), [(7, 2), (9, 0)])
def test_the_sheet_is_the_cap_and_trying_when_full_is_legal(hp, gain):
    events = Scene("sands", f"Oru.start.hp={hp}").play("Oru,recover,,fatigue,,6 6 1 / 5")
    assert events[-1] == Recover("Oru", "Oru", "hp", gain, 5 - gain, 9, "ruins.recover_fatigue")


@covers("ruins.recover_twice")
def test_twice_a_turn_whatever_is_recovered_and_one_resource_each():
    scene = Scene("sands")
    assert scene.refusal("Pia,recover,,psp+fatigue") == "ruins.recover_twice"
    scene.play("Pia,recover,,psp", "Pia,recover,,fatigue,,1 2")
    assert scene.refusal("Pia,recover,,psp") == "ruins.recover_twice"


@covers("ruins.recover_engaged")
def test_not_while_engaged():
    assert Scene("sands", "Ghoul.at=[8, 5]").refusal(FAIL) == "ruins.recover_engaged"


@covers("ruins.recover_near")
def test_exactly_10_cm_is_near_in_english_only_and_walls_hide():
    assert Scene("sands", "Ghoul.at=[11, 13]").refusal(FAIL) == "ruins.recover_near"
    Scene("sands", "Ghoul.at=[15, 6]").play(FAIL)
    Scene("sands", "Ghoul.at=[11, 13]", "options.ruins.text=fr").play(FAIL)
    assert (
        Scene("sands", "Ghoul.at=[12, 12]", "options.ruins.text=fr").refusal(FAIL)
        == "ruins.recover_near"
    )
    Scene("sands", "Oru.at=[28, 5]", "Ghoul.at=[32, 5]").play(FAIL)


@covers("ruins.recover_source")
@pytest.mark.parametrize(
    "row", ["Oru,recover,,mp", "Pia,recover,,mp", "Quill,recover,,psp", "Sefa,recover,,mp"]
)
def test_each_pool_is_for_its_own_casters(row):
    assert Scene("sands").refusal(row) == "ruins.recover_source"

import pytest

from engine.games.ruins.text import reading
from tests.support import Scene, covers, rulebook


@covers("ruins.test")
@pytest.mark.parametrize(
    ("faces", "double"), [("1 2 3 4 6", 0), ("1 1 3 5 5", 5), ("2 2 2 6 5", 2)]
)
def test_the_result_is_the_highest_face_that_repeats(faces, double):
    scene = Scene("sands", "Oru.stats.aptitude=5")
    assert scene.play(f"Oru,recover,,fatigue,,{faces}")[0].amount == double


@covers("ruins.text")
def test_the_text_sets_five_options_and_each_can_be_set_alone():
    names = ["scarcity", "defiler_test", "psp_from", "near", "exhausted_may"]

    def readings(*overrides):
        return [reading(rulebook("sands", *overrides), f"ruins.{name}") for name in names]

    assert readings() == ["double_six", "power", "any_recover", "inclusive", "disengage"]
    assert readings("options.ruins.text=fr") == [
        "any_double",
        "aptitude",
        "psp_recover",
        "exclusive",
        "stand",
    ]
    assert readings("options.ruins.text=fr", "options.ruins.near=inclusive")[3:] == [
        "inclusive",
        "stand",
    ]

import pytest

from events.kinds.ruins import Drained
from tests.support import Scene, covers, only

RULE = "ruins.scarcity"
SIX, NOTHING = "Quill,recover,,mp,,6 6 1 / 1", "Quill,recover,,mp,,1 2 3"


@covers(RULE)
def test_a_double_6_sends_the_next_test_10_cm_away_even_next_turn():
    scene = Scene("sands")
    assert scene.play(SIX)[-1] == Drained("Quill", (5, 25), False, RULE)
    scene.play("Quill,end", "Quill,move,,,12 32")
    assert scene.refusal(NOTHING) == RULE
    scene.play("Quill,move,,,15 25", NOTHING)


def test_only_the_next_test_and_only_for_mp():
    scene = Scene("sands")
    scene.play(SIX, "Quill,recover,,fatigue,,1 2", "Quill,move,,,15 25", "Quill,end")
    assert not only(Drained, scene.play(NOTHING, "Quill,move,,,5 25", NOTHING))


@pytest.mark.parametrize(("text", "drained"), [("en", None), ("fr", (5, 25))])
def test_a_lower_double_drains_in_french_only(text, drained):
    scene = Scene("sands", f"options.ruins.text={text}")
    scene.play("Quill,recover,,mp,,1 1 2")
    assert scene["Quill"].drained == drained


def test_a_lasting_drain_binds_every_caster():
    near = "Rask.at=[5, 30]"
    Scene("sands", near).play(SIX, "Rask,recover,,mp,,1 2 3")
    scene = Scene("sands", near, "options.ruins.drained=lasting")
    scene.play(SIX)
    assert scene.refusal("Rask,recover,,mp,,1 2 3") == RULE

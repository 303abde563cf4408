import pytest

from events.kinds.rings import Threatened
from tests.support import Scene, covers


@covers("rings.threaten")
@pytest.mark.parametrize(("x", "threatened"), [(12, ["Boar", "Crow"]), (13, ["Boar"])])
def test_a_threat_carries_ten_squares(x, threatened):
    assert Scene("squares", f"Crow.at=[{x}, 9]").play("Ila,threaten") == [
        Threatened("Ila", name, "rings.threaten") for name in threatened
    ]


def test_the_surrendered_are_skipped_and_the_newest_threat_holds():
    scene = Scene("squares")
    scene.play("Boar,yield", "Ila,threaten", "Jon,threaten")
    assert (scene["Boar"].threatened_by, scene["Crow"].threatened_by) == (None, "Jon")


@covers("rings.threat_penalty")
def test_leaving_the_threatener_out_costs_a_third_of_their_level_rounded_down():
    scene = Scene("squares")
    assert scene.play("Ila,threaten", "Boar,attack,Jon,axe,,1 1")[0].pool[-1] == ("threat", -1)
    assert scene.play("Boar,attack,Jon+Ila,whirl,,1 1")[0].pool == (("brawn", 2),)
    assert scene.play("Boar,skill,,douse,,1")[0].pool == (("guile", 1),)


@pytest.mark.parametrize("how", ["GM,set,Ila,hp=0", "Ila,flee"])
@pytest.mark.parametrize(("ends", "by"), [("false", "Ila"), ("true", None)])
def test_a_threat_outlasts_its_maker_unless_the_option_says(how, ends, by):
    scene = Scene("squares", f"options.rings.threat_ends_when_down={ends}", "Ila.at=[2, 0]")
    scene.play("Ila,threaten", how)
    assert scene["Boar"].threatened_by == by

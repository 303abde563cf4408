import pytest

from events.kinds.combat import StatusSet
from tests.support import Scene, covers

RULE = "aubaine.agonie"


def dying(*overrides):
    return Scene("squares", "options.aubaine.agonie=true", "Jon.start.hp=0", *overrides)


@covers(RULE)
def test_the_third_place_in_the_order_kills():
    scene = dying()
    scene.play("Ila,end", "Ila,end")
    assert (list(scene["Jon"].statuses), scene["Jon"].agonie_count) == (
        ["knocked_out", "agonie"],
        1,
    )
    assert scene.play("Ila,end")[0] == StatusSet(None, "Jon", "dead", None, None, RULE)
    assert list(scene["Jon"].statuses) == ["dead"]
    assert scene.refusal("Ila,heal,Jon,poultice") == "core.down"
    assert scene.refusal("Ila,resuscitate,Jon") == "rings.resuscitate"


@pytest.mark.parametrize(
    ("dice", "layers", "count"), [("6 1 1", 0, 2), ("1 1 1", 0, 3), ("6 1 1", 5, 3)]
)
def test_only_an_attack_that_damages_hastens_it(dice, layers, count):
    scene = dying(f"Jon.layers={layers}")
    scene.play(f"Ila,attack,Jon,axe,,{dice}")
    assert scene["Jon"].agonie_count == count


def test_the_blow_that_brings_it_on_is_not_counted():
    scene = Scene(
        "sands", "options.aubaine.agonie=true", "Ghoul.at=[8, 15]", "Pia.start={hp=2, karma=1}"
    )
    scene.play("Pia,karma,Pia,advantage", "Ghoul,attack,Pia,club,,2 2 / 5 6")
    assert scene["Pia"].agonie_count == 3


@pytest.mark.parametrize(("row", "hp"), [("Ila,heal,Jon,poultice", 3), ("Ila,resuscitate,Jon", 1)])
def test_healing_or_resuscitation_ends_it(row, hp):
    scene = dying()
    scene.play(row)
    assert (scene["Jon"].hp, scene["Jon"].statuses, scene["Jon"].down) == (hp, {}, False)


@pytest.mark.parametrize(
    ("rules", "applies"), [("rings", False), ("ruins", False), ("mixed", True)]
)
def test_by_default_it_is_for_mixed_rules(rules, applies):
    assert (
        "agonie" in Scene("squares", f"rules={rules}", "Jon.start.hp=0")["Jon"].statuses
    ) == applies

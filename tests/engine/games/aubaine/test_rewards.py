import pytest

from events.kinds.campaign import ItemGranted, Rewarded
from tests.support import Scene, covers


@covers("aubaine.xp")
@pytest.mark.parametrize(
    ("tier", "xp"), [("minor", 5), ("important", 10), ("major", 25), ("arc", 50)]
)
def test_every_member_gets_the_tiers_xp(tier, xp):
    assert Scene("journey").play(f"GM,award,pilgrims,{tier}+gate") == [
        Rewarded(name, "xp", xp, xp, "gate", "aubaine.xp") for name in ("Uma", "Vik")
    ]


@covers("aubaine.xp_once")
def test_an_obstacle_pays_once_and_never_the_dead():
    scene = Scene("journey")
    scene.play("GM,set,Vik,dead=true", "GM,award,pilgrims,minor+gate")
    assert scene.refusal("GM,award,pilgrims,arc+Gate") == "aubaine.xp_once"
    assert (scene["Uma"].xp, scene["Vik"].xp) == (5, 0)


@covers("aubaine.milestone")
@pytest.mark.parametrize(("currency", "amount"), [("mastery", 3), ("potential", 1)])
def test_a_milestone_goes_to_each_member_between_fights(currency, amount):
    scene = Scene("journey")
    assert scene.play(f"GM,milestone,pilgrims,{currency}") == [
        Rewarded(name, currency, amount, amount, None, "aubaine.milestone")
        for name in ("Uma", "Vik")
    ]
    scene.play("GM,fight")
    assert scene.refusal(f"GM,milestone,pilgrims,{currency}") == "aubaine.milestone"


@covers("aubaine.milestone_choice")
def test_each_member_chooses_once_after_the_gm_announces_it():
    scene = Scene("journey")
    assert scene.refusal("Uma,choose,,mastery") == "aubaine.milestone_choice"
    scene.play("GM,milestone,pilgrims,choice", "Uma,choose,,mastery", "Vik,choose,,potential")
    assert scene.refusal("Uma,choose,,potential") == "aubaine.milestone_choice"
    assert (scene["Uma"].mastery, scene["Vik"].potential) == (3, 1)


def test_a_choice_needs_faster_progression():
    scene = Scene("journey", "options.aubaine.fast=false", "stage.1.milestone=mastery")
    assert scene.refusal("GM,milestone,pilgrims,choice") == "aubaine.milestone_choice"


@covers("aubaine.materials")
def test_things_go_to_the_inventory_and_equip_nothing():
    scene = Scene("journey")
    assert scene.play("GM,grant,Vik,item+relic") == [
        ItemGranted("Vik", "item", "relic", "aubaine.materials")
    ]
    assert scene["Vik"].inventory == ("item: relic",)
    assert scene.refusal("Vik,heal,Vik,relic") == "core.ability"
    assert scene.refusal("GM,grant,Vik,castle+Dun") == "aubaine.materials"

import pytest

from events.kinds.campaign import Memorised
from tests.engine.effects.support import Yard, losses
from tests.support import Scene, covers

REST = "Uma,rest,,short"


@covers("aubaine.memorised")
def test_only_memorised_skills_work_and_only_known_ones_are_memorised():
    scene = Scene("journey")
    assert scene.refusal("Uma,heal,Vik,relic") == "aubaine.memorised"
    assert scene.play(REST, "Uma,memorise,,relic") == [
        Memorised("Uma", ("relic",), "aubaine.swap_at_rest")
    ]
    scene.play("Uma,heal,Vik,relic")
    assert (
        scene.refusal("Uma,heal,Vik,tea")
        == scene.refusal("Uma,memorise,,lore")
        == "aubaine.memorised"
    )


@covers("aubaine.memory", "aubaine.species_fixed")
def test_a_set_fits_the_memory_and_names_no_species_skill():
    scene = Scene("journey")
    scene.play(REST)
    assert scene.refusal("Uma,memorise,,tea+hymn+relic") == "aubaine.memory"
    assert scene.refusal("Uma,memorise,,tea+kick") == "aubaine.species_fixed"


@covers("aubaine.swap_at_rest")
@pytest.mark.parametrize(
    "before",
    [
        ["Uma,rest,,short+interrupted"],
        [REST, "GM,wait,,1"],
        [REST, "GM,fight"],
        [REST, "GM,fight", "Wolf,yield", "Wolf,end"],
    ],
)
def test_swapping_comes_just_as_a_rest_ends(before):
    scene = Scene("journey")
    scene.play(*before)
    assert scene.refusal("Uma,memorise,,relic") == "aubaine.swap_at_rest"


def test_swapping_renews_no_uses():
    scene = Scene("journey")
    scene.play(REST, "Uma,heal,Vik,hymn", "Uma,memorise,,tea", "Uma,memorise,,hymn")
    assert scene.refusal("Uma,heal,Vik,hymn") == "core.uses"


@covers("aubaine.memorised")
def test_a_skill_that_is_written_as_data_must_be_memorised_too():
    scene = Yard(
        "stage = [{ fight = ['Rex'] }]",
        "ability = { zap.damage = 1, jolt.damage = 2 }",
        'Ann = { memory = 1, known = ["zap", "jolt"], memorised = ["zap"] }',
    )
    scene.play("GM,fight")
    assert losses(scene.play("Ann,use,Rex,zap")) == [("Rex", 1)]
    assert scene.refusal("Ann,use,Rex,jolt") == "aubaine.memorised"

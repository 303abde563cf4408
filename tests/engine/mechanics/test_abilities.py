import pytest

from events.kinds.combat import Paid, Used
from tests.support import Scene, covers


@covers("core.ability")
@pytest.mark.parametrize(
    "row",
    [
        "Jon,attack,Boar,whirl,,6",
        "Ila,attack,Boar,poultice",
        "Ila,heal,Jon,axe",
        "Ila,attack,Boar",
        "Ila,attack,Boar,axe+dart",
    ],
)
def test_an_ability_is_on_the_sheet_and_goes_with_its_action(row):
    assert Scene("squares").refusal(row) == "core.ability"


@covers("core.target")
@pytest.mark.parametrize(
    "row",
    [
        "Ila,attack,Ila,axe",
        "Ila,attack,,axe",
        "Ila,attack,Boar+Jon,axe",
        "Ila,attack,Boar+Boar,whirl",
        "Ila,heal,Boar,poultice",
        "Ila,heal,Jon,breather",
    ],
)
def test_targets_must_fit_the_ability(row):
    assert Scene("squares").refusal(row) == "core.target"


@covers("core.range")
def test_range_includes_its_end_and_only_walls_block_sight():
    Scene("squares").play("Ila,attack,Crow,dart,,1")
    assert Scene("squares", "Crow.at=[11, 2]").refusal("Ila,attack,Crow,dart,,1") == "core.range"
    walled = Scene("squares", "Ila.at=[5, 7]", "Crow.at=[7, 7]")
    assert walled.refusal("Ila,attack,Crow,dart,,1") == "core.range"
    assert walled.refusal("Crow,attack,Ila,dart,,1 1") == "core.range"


@covers("core.cost")
def test_energy_is_paid_even_for_a_miss_and_must_be_there():
    scene = Scene("squares", "ability.axe.energy=2")
    assert scene.play("Ila,attack,Boar,axe,,1 1 1")[0] == Paid("Ila", "energy", 2, 1, "core.cost")
    assert scene.refusal("Ila,attack,Boar,axe,,1 1 1") == "core.cost"


@covers("core.uses")
def test_uses_per_fight_come_back_with_the_next_fight_and_not_with_a_rest():
    scene = Scene("journey")
    assert Used("Uma", "kick", 1, "core.uses") in scene.play(
        "GM,fight", "Uma,attack,Wolf,kick,,1 1"
    )
    assert scene.refusal("Uma,attack,Wolf,kick,,1 1") == "core.uses"
    scene.play("Wolf,yield", "Wolf,end", "Uma,rest,,long")
    assert scene["Uma"].uses == {"kick": 1}
    assert Used("Uma", "kick", 0, "core.uses") in scene.play("GM,fight")

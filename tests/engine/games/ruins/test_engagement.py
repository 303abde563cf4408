import pytest

from events.kinds.combat import Moved
from tests.engine.effects.support import Yard, losses
from tests.support import Scene, covers


@covers("ruins.engaged")
@pytest.mark.parametrize(
    "row", ["Oru,move,,,1 5", "Oru,sprint,,,1 5", "Oru,attack,Ghoul,javelin,,1 2 / 1 2"]
)
def test_the_engaged_neither_move_nor_shoot(row):
    assert Scene("sands", "Ghoul.at=[8, 5]").refusal(row) == "ruins.engaged"


@pytest.mark.parametrize(
    "overrides",
    [
        ["Ghoul.at=[8, 6]"],
        ["Ghoul.at=[8, 5]", "board.walls=[[7, 0, 7, 9]]"],
        ["Ghoul.at=[8, 5]", "Ghoul.start.hp=0"],
    ],
)
def test_it_takes_a_standing_opponent_in_sight_within_3_cm(overrides):
    assert Scene("sands", *overrides).play("Oru,move,,,1 5") == [
        Moved("Oru", (1, 5), 4, "ruins.move")
    ]


class Sands(Yard):
    scenario = "sands"


def engaged_with(ability, *more):
    return Sands(
        f"ability.own = {{ {ability} }}", "Ghoul.at = [8, 5]", "Oru.abilities = 'own'", *more
    )


SHOT = "attack = 'combat', damage = 1, range = 25"
SHOOTING = "Oru,use,Ghoul,own,,2 2 / 1 2"


@pytest.mark.parametrize(
    "ability", [SHOT, "range = 25, do = { attack = 'combat', hit.damage = 1 }"]
)
def test_nor_do_they_shoot_with_an_ability_that_is_written_as_data(ability):
    assert engaged_with(ability).refusal(SHOOTING) == "ruins.engaged"


@pytest.mark.parametrize(
    "texts",
    [
        ["attack = 'combat', damage = 1, range = 3"],
        [SHOT, "Ghoul.at = [9, 5]"],
        [SHOT, "options.core.revision = 2"],
    ],
)
def test_a_close_blow_a_free_shot_and_a_shot_before_revision_3_are_allowed(texts):
    assert losses(engaged_with(*texts).play(SHOOTING)) == [("Ghoul", 1)]


def test_so_is_what_makes_no_attack_as_a_spell_is():
    scene = engaged_with("damage = 1, range = 25")
    assert losses(scene.play("Oru,use,Ghoul,own")) == [("Ghoul", 1)]

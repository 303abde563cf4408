import pytest

from events.kinds.combat import Moved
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

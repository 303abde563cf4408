import pytest

from events.kinds.combat import Moved
from tests.support import Scene, covers


@covers("core.blocked")
@pytest.mark.parametrize("to", ["6 6", "5 10", "-1 6", "4 6", ""])
def test_a_move_ends_on_the_board_clear_of_walls_and_people(to):
    scene = Scene("squares", "Ila.at=[5, 6]", "Jon.at=[4, 6]")
    assert scene.refusal(f"Ila,move,,,{to}") == "core.blocked"


def test_a_move_is_as_long_as_the_way_round():
    assert Scene("squares", "Ila.at=[5, 6]").play("Ila,move,,,7 6") == [
        Moved("Ila", (7, 6), 4, "rings.speed")
    ]


def test_one_can_stop_where_someone_lies():
    assert Scene("squares", "Boar.start.hp=0").play("Ila,move,,,3 2") == [
        Moved("Ila", (3, 2), 1, "rings.speed")
    ]

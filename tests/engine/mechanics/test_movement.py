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


def test_a_data_rule_changes_the_speed_of_each_game():
    haste = 'rule.haste={ says = "All go faster.", do = [{ add = 2, to = "speed" }] }'
    for scenario in ("squares", "sands"):
        plain, hasted = Scene(scenario).state, Scene(scenario, haste).state
        speeds = [s.rules.actions["move"].speed(s, s.characters[s.active]) for s in (plain, hasted)]
        assert speeds[1] == speeds[0] + 2

from events.kinds.combat import Moved
from tests.support import Scene, covers


@covers("rings.speed")
def test_speed_is_3_and_the_skill_with_diagonals_as_1():
    scene = Scene("squares", "Ila.at=[10, 4]")
    assert scene.refusal("Ila,move,,,15 4") == "rings.speed"
    assert scene.play("Ila,move,,,14 8") == [Moved("Ila", (14, 8), 4, "rings.speed")]
    assert scene.play("Ila,move,,,14 8") == [Moved("Ila", (14, 8), 0, "rings.speed")]
    assert scene.state.actions_left == 1


@covers("rings.slow")
def test_slow_halves_speed_rounding_up():
    scene = Scene("squares", 'Jon.start.statuses=["slow"]')
    assert scene.refusal("Jon,move,,,2 6") == "rings.slow"
    scene.play("Jon,move,,,2 5")


@covers("rings.immobilized")
def test_the_immobilized_cannot_even_stay_put():
    assert (
        Scene("squares", 'Ila.start.statuses=["immobilized"]').refusal("Ila,move,,,2 2")
        == "rings.immobilized"
    )


def test_only_standing_opponents_block_the_way():
    corridor = ["board.walls=[[0, 1, 15, 1]]", "Ila.at=[0, 0]"]
    assert Scene("squares", *corridor, "Boar.at=[1, 0]").refusal("Ila,move,,,2 0") == "core.blocked"
    Scene("squares", *corridor, "Jon.at=[1, 0]").play("Ila,move,,,2 0")
    Scene("squares", *corridor, "Boar.at=[1, 0]", "Boar.start.hp=0").play("Ila,move,,,2 0")

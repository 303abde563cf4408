from events.kinds.combat import Recover
from tests.support import Scene, covers


@covers("rings.heal")
def test_a_heal_restores_its_amount_up_to_the_maximum_to_anyone_it_allows():
    scene = Scene("squares", "Jon.start.hp=6", "Boar.start.hp=1")
    assert scene.play("Ila,heal,Jon,poultice") == [
        Recover("Ila", "Jon", "hp", 2, 1, 8, "rings.heal")
    ]
    assert scene.play("Ila,heal,Boar,charity") == [
        Recover("Ila", "Boar", "hp", 2, 0, 3, "rings.heal")
    ]
    assert scene.state.actions_left == 1

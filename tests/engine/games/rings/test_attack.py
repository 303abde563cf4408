import pytest

from events.kinds.combat import Attempted, Damage
from tests.support import Scene, covers

RULE = "rings.attack"


@covers(RULE)
def test_one_roll_lands_on_each_target_whose_defence_it_reaches():
    scene = Scene("squares", "Boar.defence=3", "Jon.defence=2")
    assert scene.play("Ila,attack,Boar+Jon,whirl,,4 6")[1:] == [
        Attempted("Ila", "Boar", False, 2, 3, RULE),
        Attempted("Ila", "Jon", True, 2, 2, RULE),
        Damage("Ila", "Jon", 1, 0, 7, 0, (("whirl", 1), ("hits", 2), ("defence", -2)), RULE),
    ]


@pytest.mark.parametrize(("layers", "hp"), [(0, 5), (3, 8), (4, 9), (9, 9)])
def test_layers_take_damage_down_to_nothing(layers, hp):
    scene = Scene("squares", f"Boar.layers={layers}")
    scene.play("Ila,attack,Boar,axe,,6 6 6")
    assert scene["Boar"].hp == hp

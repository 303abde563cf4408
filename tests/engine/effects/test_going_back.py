"""A zone remembers a square, and a teleport goes back to it."""

import pytest

from engine.mechanics import space
from events.kinds.effects import Prevented
from tests.engine.effects.support import Yard
from tests.support import only

RULES = """
status.mark = {}
ability.mark = { actions = 0, targets = "self", do = { zone = "mark", radius = 0 } }
ability.hop = { actions = 0, range = 20, do = { teleport = "spot" } }
ability.back = { actions = 0, do = { teleport = "my zone" } }
"""
ABILITIES = 'abilities = ["mark", "hop", "back"]'


def yard(size=1):
    ann = f"Ann = {{ at = [1, 1], size = {size}, {ABILITIES} }}"
    return Yard(
        RULES, ann, f"Bo = {{ at = [0, 5], {ABILITIES} }}", "Rex.at = [7, 7]", "Tor.at = [7, 0]"
    )


@pytest.mark.parametrize("size", [1, 2])
def test_i_go_back_to_my_newest_mark(size):
    scene = yard(size)
    for line in ("mark", "hop,3 3", "mark", "hop,4 0", "back"):
        scene.play(f"Ann,use,,{line}")
    assert scene["Ann"].at == (3, 3)


def test_anothers_mark_is_not_mine_and_a_taken_one_puts_me_beside_it():
    scene = yard()
    scene.play("Ann,use,,mark")
    scene.play("Ann,use,,hop,5 5")
    scene.turn_of("Bo")
    assert (
        only(Prevented, scene.play("Bo,use,,back"))[0].why == "Bo cannot teleport. Bo has no zone."
    )
    scene.play("Bo,use,,hop,1 1")
    scene.turn_of("Ann")
    scene.play("Ann,use,,back")
    assert space.distance(scene.state, scene["Ann"], scene["Bo"]) == 1

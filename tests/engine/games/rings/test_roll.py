from events.kinds.combat import Rolled
from tests.support import Scene, covers


@covers("rings.roll")
def test_the_pool_adds_every_modifier_and_fours_and_up_hit():
    scene = Scene("squares", "ability.axe.modifier=2")
    pool = (("brawn", 2), ("blades", 1), ("modifier", 2), ("GM", 1))
    assert scene.play("Ila,attack,Boar,axe,,1 2 3 4 5 6", modifier=1)[0] == Rolled(
        "Ila", "attack", pool, 6, (1, 2, 3, 4, 5, 6), "hits", 3, "rings.roll"
    )


def test_a_pool_is_never_under_no_dice():
    assert Scene("squares", "ability.axe.modifier=-9").play("Ila,attack,Boar,axe")[0].faces == ()


def test_the_hitting_face_is_an_option():
    assert (
        Scene("squares", "options.rings.hit_face=6").play("Ila,attack,Boar,axe,,4 5 6")[0].amount
        == 1
    )

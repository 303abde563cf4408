from events.kinds.combat import Attempted, Damage
from tests.support import Scene, covers

RULE = "ruins.attack"


@covers(RULE)
def test_only_a_higher_double_hits():
    scene = Scene("sands", "Ghoul.at=[8, 5]")
    assert scene.play("Oru,attack,Ghoul,club,,3 3 / 3 3")[2:] == [
        Attempted("Oru", "Ghoul", False, 3, 4, RULE)
    ]
    assert scene.play("Oru,attack,Ghoul,club,,1 1 / 5 6")[2:] == [
        Attempted("Oru", "Ghoul", True, 1, 1, RULE),
        Damage("Oru", "Ghoul", 2, 0, 5, 0, (("club", 2),), RULE),
    ]


def test_each_target_defends_alone():
    scene = Scene("sands", "Ghoul.at=[8, 5]", "Pia.at=[8, 7]")
    scene.play("Ghoul,attack,Oru+Pia,trip,,4 4 / 5 5 / 6")
    assert (list(scene["Oru"].statuses), list(scene["Pia"].statuses)) == ([], ["prone"])

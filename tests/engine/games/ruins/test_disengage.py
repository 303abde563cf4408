from events.kinds.combat import Attempted, Moved
from tests.support import Scene, covers

RULE = "ruins.disengage"


@covers(RULE)
def test_any_double_gives_a_move_and_a_failure_is_spent():
    scene = Scene("sands", "Ghoul.at=[8, 5]")
    assert scene.play("Oru,disengage,,,1 5,1 2 3")[1:] == [
        Attempted("Oru", None, False, 0, 1, RULE)
    ]
    assert scene.play("Oru,disengage,,,1 5,1 1 3")[-1] == Moved("Oru", (1, 5), 4, RULE)


def test_only_the_engaged_disengage():
    assert Scene("sands").refusal("Oru,disengage,,,1 5,1 1 3") == RULE


@covers("ruins.no_new_engagement")
def test_neither_it_nor_a_later_move_that_turn_ends_engaged():
    scene = Scene("sands", "Ghoul.at=[8, 5]")
    assert scene.refusal("Oru,disengage,,,8 8,1 1 3") == "ruins.no_new_engagement"
    scene.play("Oru,disengage,,,1 5,1 1 3")
    assert scene.refusal("Oru,sprint,,,5 5") == "ruins.no_new_engagement"
    scene.play("Oru,end", "Oru,move,,,5 5")

from events.kinds.combat import StatusEnded
from tests.support import Scene, covers

RULE = "ruins.prone"


@covers(RULE)
def test_the_prone_stay_until_a_double_stands_them_up():
    scene = Scene("sands", 'Oru.start.statuses=["prone"]')
    scene.play("Oru,stand,,,,1 2 3")
    assert scene.refusal("Oru,move,,,6 5") == scene.refusal("Oru,sprint,,,6 5") == RULE
    assert scene.play("Oru,stand,,,,2 2 3")[-1] == StatusEnded("Oru", "prone", RULE)
    scene.play("Oru,move,,,6 5")


def test_only_the_prone_stand():
    assert Scene("sands").refusal("Oru,stand,,,,2 2 3") == RULE

import pytest

from events.kinds.combat import Attempted, Changed, Damage, Paid, Rolled
from tests.support import Scene, covers

RULE = "rings.luck"
MISS = "Ila,attack,Boar,axe,,1 1 1"


@covers(RULE)
def test_luck_rolls_a_miss_again_for_no_action():
    scene = Scene("squares")
    assert scene.play(MISS, MISS, MISS, "Ila,luck,,,,4 1 1") == [
        Paid("Ila", "luck", 1, 0, RULE),
        Rolled("Ila", "luck", (("brawn", 2), ("blades", 1)), 6, (4, 1, 1), "hits", 1, RULE),
        Attempted("Ila", "Boar", True, 1, 1, "rings.attack"),
        Damage(
            "Ila", "Boar", 2, 0, 7, 0, (("axe", 2), ("hits", 1), ("defence", -1)), "rings.attack"
        ),
    ]


@pytest.mark.parametrize(
    "before",
    [
        ["Ila,threaten"],
        ["Ila,attack,Boar,axe,,6 1 1"],
        ["Ila,attack,Boar+Jon,whirl,,6 1"],
        [MISS, "Ila,move,,,2 2"],
        [MISS, "Ila,end"],
        [MISS, "Ila,luck,,,,1 1 1"],
    ],
)
def test_luck_comes_straight_after_a_failure_and_once(before):
    scene = Scene("squares", "Ila.luck=2", "Jon.defence=2")
    scene.play(*before)
    assert scene.refusal("Ila,luck,,,,6 6 6") == RULE


def test_luck_must_be_there():
    scene = Scene("squares", "Ila.luck=0")
    scene.play(MISS)
    assert scene.refusal("Ila,luck,,,,6 6 6") == RULE


@pytest.mark.parametrize(("again", "won"), [("6 1", False), ("6 6", True)])
def test_in_a_contest_the_opponents_roll_stands(again, won):
    scene = Scene("squares")
    scene.play("Ila,surrender,Boar,guile+charm,,1 1 / 6", f"Ila,luck,,,,{again}")
    assert ("surrendered" in scene["Boar"].statuses) == won


def test_luck_can_convince_and_finish_a_task():
    scene = Scene("squares", "Ila.luck=2")
    scene.play(
        "Ila,surrender,Boar,guile+charm,,6 6 / 1", "Ila,convince,Boar,,,1 1 / 1", "Ila,luck,,,,6 1"
    )
    assert scene["Boar"].team == "wardens"
    scene.play("Ila,skill,,horn,,1 1", "Ila,luck,,,,6 6")
    assert scene.state.winner == "wardens"


def test_each_fight_refills_it():
    scene = Scene("journey")
    scene.play("GM,fight", "Uma,attack,Wolf,staff,,1 1", "Uma,luck,,,,6 6", "Uma,end")
    assert Changed("Uma", "luck", 1, 1, RULE) in scene.play("GM,fight")

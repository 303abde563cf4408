from events.kinds.campaign import Rewarded
from events.kinds.combat import Changed, Paid, Rolled
from tests.support import Scene, covers, only

RULE = "aubaine.karma"


@covers(RULE)
def test_at_most_3_are_held_and_rests_leave_them():
    scene = Scene("journey", "Uma.start.karma=2")
    assert scene.play("GM,grant,Uma,karma") == [Rewarded("Uma", "karma", 1, 3, None, RULE)]
    assert scene.refusal("GM,grant,Uma,karma") == RULE
    scene.play("Uma,rest,,long")
    assert (scene["Uma"].karma, scene["Vik"].karma) == (3, 0)


def test_a_point_changes_one_roll_for_no_action():
    scene = Scene("squares", "Ila.start.karma=1")
    assert scene.play("Ila,karma,Boar,disadvantage") == [
        Paid("Ila", "karma", 1, 0, RULE),
        Changed("Boar", "edge", -1, -1, RULE),
    ]
    assert scene.state.actions_left == 3
    assert scene.refusal("Ila,karma,Ila,advantage") == RULE
    scene.play("Boar,attack,Ila,axe,,1 1", "Boar,attack,Ila,axe,,1 1 1")


def test_it_reaches_a_roll_made_in_someone_elses_turn():
    events = Scene("squares", "Ila.start.karma=1").play(
        "Ila,karma,Boar,disadvantage", "Ila,surrender,Boar,guile+charm,,6 1 /"
    )
    assert only(Rolled, events)[1].pool == (("resolve", 1), ("Karma", -1))


def test_it_is_spent_on_the_holders_turn():
    assert (
        Scene("squares", "Jon.start.karma=1").refusal(
            "Jon,karma,Ila,advantage", wait_for_turn=False
        )
        == "core.turn_order"
    )

from events.kinds.combat import Fell, Revived
from tests.support import Scene, covers, only


@covers("ruins.out")
def test_the_last_point_puts_one_out_for_good():
    scene = Scene("sands", "Ghoul.at=[8, 15]", "Pia.start.hp=2")
    assert scene.play("Ghoul,attack,Pia,club,,2 2 / 6")[-1] == Fell(
        "Ghoul", "Pia", "out", "ruins.out"
    )
    assert scene.refusal("Oru,heal,Pia,bandage") == "core.down"
    scene.play("GM,set,Ghoul,hp=0", "Oru,end")
    assert (scene.state.winner, list(scene["Pia"].statuses)) == ("nomads", ["out"])


def test_the_blow_gets_the_credit_when_the_defence_also_used_karma():
    scene = Scene("sands", "Ghoul.at=[8, 15]", "Pia.start={hp=2, karma=1}")
    events = scene.play("Pia,karma,Pia,advantage", "Ghoul,attack,Pia,club,,2 2 / 5 6")
    assert only(Fell, events) == [Fell("Ghoul", "Pia", "out", "ruins.out")]


def test_a_winning_party_gets_its_own_back_at_1():
    scene = Scene("journey", "rules=ruins")
    events = scene.play("GM,fight", "GM,set,Vik+Wolf,hp=0", "Uma,end")
    assert only(Revived, events) == [Revived(None, "Vik", 1, 1, (1, 2), ("out",), "ruins.out")]

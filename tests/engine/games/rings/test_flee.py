from events.kinds.rings import Left
from events.kinds.table import TurnStarted
from tests.support import Scene, covers


@covers("rings.flee")
def test_fleeing_needs_the_edge_and_ends_the_turn():
    scene = Scene("squares")
    assert scene.refusal("Ila,flee") == "rings.flee"
    assert scene.play("Ila,move,,,2 0", "Ila,flee") == [
        Left("Ila", "rings.flee"),
        TurnStarted("Jon", 1, 2, 3),
    ]
    assert scene.refusal("Jon,heal,Ila,poultice") == "core.down"


def test_the_last_to_flee_loses_the_fight_and_still_brings_the_team_round():
    scene = Scene("squares", "Jon.start.hp=0", "Ila.at=[0, 0]")
    scene.play("Ila,flee")
    assert (scene.state.winner, scene["Jon"].hp) == ("poachers", 1)

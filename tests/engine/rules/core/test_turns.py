from collections import Counter

from engine.game import Game
from events.kinds.table import TurnStarted
from tests.support import Scene, covers, rulebook


@covers("core.turn_order")
def test_turns_go_by_initiative_and_pass_over_the_fallen():
    scene = Scene("squares", "Crow.initiative=9", "Jon.start.hp=0")
    assert scene.state.order == ("Crow", "Ila", "Jon", "Boar")
    assert scene.refusal("Ila,threaten", wait_for_turn=False) == "core.turn_order"
    assert scene.play("Ila,end") == [TurnStarted("Boar", 1, 3, 3)]
    assert scene.play("Boar,end") == [TurnStarted("Crow", 2, 4, 3)]


def test_ties_are_drawn_evenly():
    rules = rulebook("squares", "Boar.initiative=4")
    firsts = Counter(Game(rules, b"%d" % seed).begin().state.active for seed in range(400))
    assert firsts.keys() == {"Ila", "Boar"}
    assert 160 < firsts["Ila"] < 240

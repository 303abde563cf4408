import inspect
import sys
from collections import Counter

from engine import limits
from engine.kernel.game import Game
from events.kinds.table import TurnStarted
from tests.engine.effects.support import Yard
from tests.support import Scene, covers, only, rulebook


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


def test_a_crowd_that_falls_as_its_turns_start_does_not_deepen_the_stack():
    doomed = ("Crow.count=196", "Crow.hp=1", "Crow.initiative=9", "board.size=[30, 30]")
    rules = rulebook("squares", *doomed, "Ila.aura={range=30}", "board.walls=[]")
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 60)
    try:
        state = Game(rules, b"crowd").begin().state
    finally:
        sys.setrecursionlimit(limit)
    assert (state.active, state.turn) == ("Ila", 197)


def test_the_most_stages_can_all_end_before_anyone_acts():
    stages = ", ".join(['{fight=["Wolf"]}'] * limits.STAGES)
    doomed = ("Wolf.count=5", "Wolf.initiative=9", "Uma.aura={range=12, damage=3}")
    scene = Scene("journey", f"stage=[{stages}]", *doomed, "Bear.team=pilgrims", by_hand=False)
    while scene.state.phase == "camp":
        scene.play(f"{scene.state.active},end")
    assert (scene.state.winner, scene.state.fights) == ("pilgrims", limits.STAGES)


def test_those_summoned_by_a_fall_at_a_turns_start_act_next():
    scene = Yard(
        "creature.Imp = { hp = 1, count = 1 }",
        'trait.split = { on = "down", do.summon = "Imp" }',
        'Rex = { hp = 1, traits = "split", start.statuses = ["burning"] }',
    )
    started = only(TurnStarted, scene.play("Ann,end", "Bo,end"))
    assert [turn.actor for turn in started][-2:] == ["Rex", "Imp 1"]

from engine.kernel.replay import undone
from events.kinds.combat import Damage
from events.kinds.table import Undone
from tests.support import Scene, covers, only


@covers("core.undo")
def test_undo_repeats_back_across_turns_and_the_log_keeps_all():
    scene = Scene("squares")
    assert scene.refusal("GM,undo") == "core.undo"
    scene.play("Ila,attack,Boar,axe,,6 6 6", "Boar,attack,Ila,axe,,6 6 6", "GM,undo")
    assert (scene.state.active, scene["Ila"].hp, scene["Boar"].hp) == ("Boar", 10, 5)
    scene.play("GM,undo")
    assert (scene.state.active, scene.state.actions_left, scene["Boar"].hp) == ("Ila", 3, 9)
    assert len(only(Damage, scene.game.events)) == 2
    assert scene.refusal("GM,undo") == "core.undo"


def test_undo_reopens_a_finished_fight():
    scene = Scene("squares")
    scene.play("Ila,skill,,horn,,6 6", "GM,undo")
    assert (scene.state.phase, scene.state.winner) == ("fight", None)


def test_only_the_gm_undoes_in_any_game():
    scene = Scene("sands")
    scene.play("Oru,move,,,6 5")
    assert scene.refusal("Oru,undo") == "core.undo"


def test_undos_that_overlap_or_reach_past_themselves_take_back_only_earlier_events():
    events = [None] * 12
    for seq, first, last in ((3, 1, 2), (5, -4, 1), (8, 6, 6), (10, 9, 99)):
        events[seq] = Undone(first, last, 1, 1, "core.undo")
    assert undone(events) == {0, 1, 2, 6, 9}

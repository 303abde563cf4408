from engine.mechanics.turn_clock import time_out, timed_out
from tests.support import Scene, covers


@covers("core.turn_clock")
def test_only_the_turn_in_play_can_run_out_and_the_next_is_untouched():
    scene = Scene("squares")
    assert scene.refusal("GM,timeout,Jon,greedy") == "core.turn_clock"
    assert scene.game.submit(time_out("Ila", "greedy")) is None
    assert timed_out(scene.game.events)
    scene.play("Ila,end")
    assert not timed_out(scene.game.events)

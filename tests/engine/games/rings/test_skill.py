from events.kinds.combat import Attempted, Damage
from events.kinds.rings import TaskAdvanced
from events.kinds.table import SessionDecided
from tests.support import Scene, covers, only

RULE = "rings.skill"


@covers(RULE)
def test_successes_add_up_over_characters_and_disarm_a_hazard():
    scene = Scene("squares")
    assert scene.play("Ila,skill,,douse,,3")[1:] == [Attempted("Ila", None, False, 0, 1, RULE)]
    assert scene.play("Ila,skill,,douse,,4")[-1] == TaskAdvanced(
        "Ila", "douse", "wardens", 1, False, None, False, RULE
    )
    assert scene.play("Jon,skill,,douse,,6 6")[-1] == TaskAdvanced(
        "Jon", "douse", "wardens", 2, True, "embers", False, RULE
    )
    assert not only(Damage, scene.play("Jon,move,,,1 5"))
    assert scene.refusal("Jon,skill,,douse,,6 6") == RULE


def test_a_task_can_win_the_fight_for_its_own_team():
    scene = Scene("squares")
    assert scene.refusal("Boar,skill,,horn,,6 6") == RULE
    assert scene.play("Ila,skill,,horn,,6 6")[-1] == SessionDecided("wardens", True, RULE)


def test_between_fights_a_skill_takes_no_action():
    scene = Scene("journey", 'task.bridge={roll=["brawn"], successes=5}')
    scene.play(*["Uma,skill,,bridge,,6 1"] * 5)
    assert scene.state.finished_tasks == ("bridge",)

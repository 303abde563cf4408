from events.kinds.combat import StatusEnded, StatusSet
from tests.support import Scene, covers, only


@covers("core.status")
def test_a_status_lasts_for_its_bearers_actions():
    scene = Scene("squares")
    assert scene.play("Ila,attack,Boar,net,,6")[-1] == StatusSet(
        "Ila", "Boar", "slow", 2, 2, "core.status"
    )
    scene.play("Boar,move,,,3 2")
    assert "slow" in scene["Boar"].statuses
    assert scene.play("Boar,move,,,3 2")[-1] == StatusEnded("Boar", "slow", "core.status")


def test_unused_actions_count_and_a_second_hit_does_not_add():
    scene = Scene("squares", "ability.net.duration=4")
    scene.play("Ila,attack,Boar,net,,6", "Ila,attack,Boar,net,,6", "Boar,end")
    assert "slow" in scene["Boar"].statuses
    scene.play("Boar,move,,,3 2")
    assert not scene["Boar"].statuses


def test_a_miss_inflicts_nothing():
    assert not only(StatusSet, Scene("squares").play("Ila,attack,Boar,net,,1"))


def test_a_starting_status_lasts_until_the_fight_ends_and_falling_outlasts_it():
    scene = Scene("squares", 'Boar.start.statuses=["slow"]', "Crow.start.hp=0")
    scene.play("Ila,attack,Boar,net,,6", "Boar,end", "Boar,end")
    assert "slow" in scene["Boar"].statuses
    scene.play("Ila,skill,,horn,,6 6")
    assert (scene["Boar"].statuses, list(scene["Crow"].statuses)) == ({}, ["knocked_out"])

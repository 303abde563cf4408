import pytest

from events.kinds.combat import Changed, Recover
from tests.support import Scene, covers, only


@covers("ruins.start")
def test_only_a_defiler_starts_empty_unless_the_scenario_says():
    scene = Scene("sands")
    assert (scene["Pia"].psp, scene["Quill"].mp, scene["Rask"].mp) == (3, 9, 0)
    assert Scene("sands", "Rask.start.mp=2")["Rask"].mp == 2


def test_each_later_fight_starts_the_pools_again():
    scene = Scene("journey", "rules=mixed")
    scene.play("GM,fight", "Vik,cast,Wolf,flare+power+power", "Vik,end")
    assert scene["Vik"].mp == 1
    assert Changed("Vik", "mp", 3, 4, "ruins.start") in scene.play("GM,fight")


@covers("ruins.preserver")
@pytest.mark.parametrize(
    ("dice", "gain"), [("1 2 3", 0), ("1 1 3", 1), ("2 2 3", 2), ("5 5 3", 2), ("6 6 3 / 5", 5)]
)
def test_a_preservers_gains(dice, gain):
    events = Scene("sands", "Quill.start.mp=0").play(f"Quill,recover,,mp,,{dice}")
    assert only(Recover, events) == [
        Recover("Quill", "Quill", "mp", gain, 0, gain, "ruins.preserver")
    ]


@covers("ruins.defiler")
@pytest.mark.parametrize(("dice", "gain"), [("1 2 3", 0), ("1 1 3", 1), ("5 5 3", 5), ("6 6 3", 7)])
def test_a_defilers_gains(dice, gain):
    events = Scene("sands").play(f"Rask,recover,,mp,,{dice}")
    assert only(Recover, events) == [Recover("Rask", "Rask", "mp", gain, 0, gain, "ruins.defiler")]


def test_in_french_a_defiler_tests_aptitude():
    assert Scene("sands", "options.ruins.text=fr").play("Rask,recover,,mp,,1 2")[0].pool == (
        ("aptitude", 2),
    )

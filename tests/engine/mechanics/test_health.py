import pytest

from events.kinds.combat import Damage
from tests.support import Scene, covers, only

TERMS = (("axe", 2), ("hits", 3), ("defence", -1))


@pytest.mark.parametrize(
    ("start", "lost", "absorbed", "hp", "temp_hp"),
    [("temp_hp=1", 3, 1, 6, 0), ("temp_hp=6", 0, 4, 9, 2), ("hp=2", 2, 0, 0, 0)],
)
def test_temporary_hp_goes_first_and_hp_stops_at_0(start, lost, absorbed, hp, temp_hp):
    events = Scene("squares", f"Boar.start.{start}").play("Ila,attack,Boar,axe,,6 6 6")
    assert only(Damage, events) == [
        Damage("Ila", "Boar", lost, absorbed, hp, temp_hp, TERMS, "rings.attack")
    ]


@pytest.mark.parametrize(("had", "has"), [(1, 4), (6, 6)])
def test_a_grant_of_temporary_hp_keeps_the_higher(had, has):
    scene = Scene("squares", f"Jon.start.temp_hp={had}")
    scene.play("Ila,heal,Jon,ward")
    assert scene["Jon"].temp_hp == has


@covers("core.hp")
def test_not_even_the_gm_takes_hp_out_of_bounds():
    scene = Scene("squares")
    assert scene.refusal("GM,set,Ila,hp=11") == "core.hp"
    scene.play("GM,set,Ila,hp=-11")
    assert scene["Ila"].hp == 0

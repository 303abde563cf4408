import pytest

from engine.kernel.knowledge import snapshot, witnessed
from engine.story import narrate
from events.kinds.rings import Examined, Insight
from tests.support import Scene, covers


def seen(scene, viewer, name="Boar"):
    return snapshot(scene.state, viewer)["characters"][name]


@covers("rings.examine_shared")
def test_the_team_learns_a_snapshot_without_the_maximum():
    scene = Scene("squares", "Boar.start.hp=7", "Boar.layers=1", "Boar.at=[7, 9]")
    insight = Insight("beast", 7, 1, ("brawn",), ("guile", "nerve"), ("thick hide",))
    assert scene.play("Ila,examine,Boar") == [
        Examined("Ila", "Boar", ("Ila", "Jon"), insight, "rings.examine_shared")
    ]
    scene.play("GM,set,Boar,hp=2")
    assert (seen(scene, "Jon")["hp"], seen(scene, "Jon")["max_hp"]) == (7, None)


@covers("rings.examine")
def test_a_secret_stays_with_the_examiner():
    scene = Scene("squares")
    scene.play("Ila,examine,Boar,secret")
    assert (seen(scene, "Ila")["type"], seen(scene, "Jon")["type"]) == ("beast", None)


def test_a_blocked_examination_is_spent():
    scene = Scene("squares", "Boar.blocks_examine=true")
    assert scene.play("Ila,examine,Boar")[0].insight is None
    assert scene.state.actions_left == 2


def test_only_opponents_are_examined():
    assert Scene("squares").refusal("Ila,examine,Jon") == "rings.examine"


@covers("rings.hidden")
def test_unexamined_opponents_show_only_place_statuses_and_damage_taken():
    scene = Scene("squares")
    damage = scene.play("Ila,attack,Boar,axe,,6 6 6")[-1]
    shown = {field for field, value in seen(scene, "Ila").items() if value is not None}
    assert shown == {"team", "at", "statuses"}
    told = witnessed(scene.state, damage, "Ila")
    assert (told["amount"], told["hp"], told["terms"]) == (4, None, None)


@pytest.mark.parametrize(("revision", "listed"), [(1, ("Wolf", "Bear")), (2, ("Wolf",))])
def test_those_who_are_not_in_the_fight_learn_nothing(revision, listed):
    scene = Scene("journey", f"options.core.revision={revision}")
    scene.play("GM,fight")
    scene.turn_of("Wolf")
    before = scene.state.copy()
    [examined] = scene.play("Wolf,examine,Uma")
    assert examined.learners == listed
    assert (seen(scene, "Wolf", "Uma")["hp"], seen(scene, "Bear", "Uma")["hp"]) == (15, None)
    assert witnessed(before, examined, "Bear")["insight"] is None
    for viewer in ("GM", "Uma"):
        assert narrate(before, examined, viewer).startswith("Wolf learns about Uma: 15 HP")

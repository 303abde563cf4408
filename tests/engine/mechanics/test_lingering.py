import pytest

from events.kinds.combat import Damage, Fell
from events.kinds.table import TurnStarted
from tests.support import Scene, covers, only

RULE = "core.lingering"


@covers(RULE)
def test_burning_and_auras_hurt_as_the_turn_starts_whatever_the_layers():
    scene = Scene(
        "squares",
        'Jon.start.statuses=["burning"]',
        "Jon.layers=5",
        "Boar.aura={range=1, damage=2}",
        "Crow.aura={range=7}",
        "Ila.aura={range=1}",
    )
    assert scene.play("Ila,end") == [
        TurnStarted("Jon", 1, 2, 3),
        Damage(None, "Jon", 1, 0, 7, 0, (("burning", 1),), RULE),
        Damage("Boar", "Jon", 2, 0, 5, 0, (("aura", 2),), RULE),
    ]


def test_the_fallen_have_no_aura():
    assert Scene("squares", "Boar.aura={range=1}", "Boar.start.hp=0")["Ila"].hp == 10


def test_burning_to_0_passes_the_turn_on():
    scene = Scene("squares", 'Jon.start={hp=1, statuses=["burning"]}')
    assert scene.play("Ila,end")[-1] == TurnStarted("Boar", 1, 3, 3)


@pytest.mark.parametrize(
    ("to", "overrides", "hp"),
    [
        ("1 5", [], 7),
        ("0 6", [], 7),
        ("0 6", ["Ila.skills.move=2"], 10),
        ("2 6", [], 10),
        ("1 5", ["board.hazard.embers.team=wardens"], 10),
    ],
)
def test_a_hazard_hurts_those_who_stop_on_it_or_cannot_go_round(to, overrides, hp):
    scene = Scene(
        "squares",
        "Ila.at=[0, 3]",
        "board.hazard.embers.area=[0, 5, 1, 5]",
        "Ila.skills.move=0",
        *overrides,
    )
    scene.play(f"Ila,move,,,{to}")
    assert scene["Ila"].hp == hp


def test_a_wide_hazard_hurts_once_in_centimetres_too():
    scene = Scene("sands", "board.hazard.tar={area=[7, 0, 9, 39], damage=2}")
    assert only(Damage, scene.play("Oru,move,,,12 5")) == [
        Damage(None, "Oru", 2, 0, 7, 0, (("tar", 2),), RULE)
    ]


@pytest.mark.parametrize(
    ("scenario", "victim", "overrides"),
    [
        ("squares", "Ila", ["Ila.at=[5, 7]", "Boar.at=[7, 7]", "Boar.aura={range=2}"]),
        ("sands", "Oru", ["Oru.at=[1, 1]", "Ghoul.at=[5, 1]", "Ghoul.aura={range=9}"]),
    ],
)
def test_an_aura_needs_sight(scenario, victim, overrides):
    def hurt(*more):
        scene = Scene(scenario, *overrides, *more)
        return scene[victim].max_hp - scene[victim].hp

    wall = "board.walls=[[6, 5, 6, 9], [3, 0, 3, 2]]"
    assert (hurt("board.walls=[]"), hurt(wall)) == (1, 0)
    assert hurt(wall, "options.core.revision=1") == 1


def test_whoever_last_lit_a_fire_deals_its_damage_and_fells_by_it():
    torch = 'ability.whirl={kind="attack", roll=["brawn"], inflicts="burning"}'
    scene = Scene("squares", torch, 'Jon.abilities=["whirl"]', "Boar.start.hp=1")
    scene.play("Ila,attack,Boar,whirl,,6 1", "Jon,attack,Boar,whirl,,6")
    events = scene.play("Jon,end")
    assert only(Damage, events) == [Damage("Jon", "Boar", 1, 0, 0, 0, (("burning", 1),), RULE)]
    assert only(Fell, events) == [Fell("Jon", "Boar", "knocked_out", "rings.knocked_out")]


def test_a_fire_that_the_gm_lights_again_is_nobodys():
    scene = Scene("squares", "ability.net.inflicts=burning")
    scene.play("Ila,attack,Boar,net,,6", "GM,set,Boar,burning=false", "GM,set,Boar,burning=true")
    assert [damage.actor for damage in only(Damage, scene.turn_of("Boar"))] == [None]

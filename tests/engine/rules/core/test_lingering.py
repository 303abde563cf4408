import pytest

from events.kinds.combat import Damage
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

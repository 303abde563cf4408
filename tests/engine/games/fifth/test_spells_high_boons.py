"""Spells of level 3 and up for their caster and for allies."""

import pytest

from tests.engine.games.fifth.casting import casting, knowing, ones

BESIDE = "Bo.at=[3, 4]"


@pytest.mark.parametrize(
    ("spell", "dice", "lost"),
    [
        ("stoneskin", "15 / 5 / 20", 3),
        ("gaseous form", "15 / 5 / 2 20", 3),
        ("haste", "14", 0),
        ("greater invisibility", "19 2", 0),
        ("mislead", "19 2", 0),
    ],
)
def test_what_wards_off_a_spear(spell, dice, lost):
    played = casting(spell, f"Ann,use,Ann,{spell}", f"Rex,use,Ann,spear,,{dice}")
    assert (played.lost("Ann"), "concentrating" in played.statuses("Ann")) == (lost, True)


@pytest.mark.parametrize(("spell", "x"), [("fly", 15), ("haste", 15), ("gaseous form", 5)])
def test_what_changes_speed(spell, x):
    rows = f"Ann,use,Bo,{spell}", f"Bo,move,,,{x + 1} 4 !", f"Bo,move,,,{x} 4"
    assert casting(spell, *rows, rules=[BESIDE, "Rex.at=[0, 13]"])["Bo"].at == (x, 4)


def test_haste_gives_an_attack_and_then_takes_a_turn():
    rows = "Ann,use,Ann,haste", "Ann,end", "Ann,react,Rex,spear,,15 / 1"
    played = casting("haste", *rows, "Rex,use,Ann,spear,,19 / 1 / 2", "Ann,use,,dodge !")
    assert (played.lost("Rex"), "incapacitated" in played.statuses("Ann")) == (2, True)


@pytest.mark.parametrize(("roll", "dice", "lost"), [(3, "19 / 1", 2), (4, "19", 0)])
def test_blink(roll, dice, lost):
    rows = "Ann,use,,blink", f"Ann,end,,,,{roll}", f"Rex,use,Ann,spear,,{dice}"
    assert casting("blink", *rows).lost("Ann") == lost


def test_a_fire_shield_burns_whoever_hits():
    rows = "Ann,use,,fire shield", "Rex,use,Ann,spear,,15 / 1 / 3 4"
    assert casting("fire shield", *rows).lost("Rex") == 7


@pytest.mark.parametrize(
    ("spell", "harm", "dice", "lost"),
    [
        ("protection from energy", "flame strike", f"2 / 2 2 2 2 2 / {ones(5)}", 10),
        ("mind blank", "phantasmal killer", f"2 / {ones(4)}", 0),
        ("beacon of hope", "phantasmal killer", f"2 15 / {ones(4)}", 2),
    ],
)
def test_what_wards_off_a_spell(spell, harm, dice, lost):
    rules = [BESIDE, "Rex.at=[9, 4]", *knowing("Rex", harm)]
    aim = "3 6" if harm == "flame strike" else ""
    rows = f"Ann,use,Bo,{spell}", f"Rex,use,Bo,{harm},{aim},{dice}"
    assert casting(spell, *rows, rules=rules).lost("Bo") == lost


def test_a_death_ward_leaves_1_hp_once():
    rows = "Ann,use,Ann,death ward", "Rex,use,Ann,spear,,15 / 6"
    played = casting("death ward", *rows, rules=["Ann.hp=5"])
    assert (played["Ann"].hp, played.statuses("Ann")) == (1, set())


@pytest.mark.parametrize(
    ("spell", "dice", "hp"),
    [("mass healing word 4", ones(3), 17), ("mass cure wounds", ones(5), 19)],
)
def test_mass_healing(spell, dice, hp):
    played = casting(spell, "GM,set,Bo,hp=10", f"Ann,use,Bo,{spell},,{dice}")
    assert played["Bo"].hp == hp


def test_an_aura_of_life_halves_necrotic_damage():
    rows = "Ann,use,,aura of life", f"Rex,use,Bo,blight,,2 / {ones(8)}"
    assert casting("aura of life", *rows, rules=knowing("Rex", "blight")).lost("Bo") == 4


def test_an_aura_of_life_rouses_the_dying():
    rows = "Ann,use,,aura of life", "Rex,use,Bo,spear,,15 / 4", "Ann,end", "Bo,roll"
    assert casting("aura of life", *rows, rules=[BESIDE, "Bo.hp=5"])["Bo"].hp == 1


@pytest.mark.parametrize(
    ("spell", "status"),
    [
        *(("greater restoration", each) for each in ("petrified", "charmed", "exhaustion")),
        ("freedom of movement", "paralyzed"),
    ],
)
def test_what_frees_an_ally(spell, status):
    rules = [BESIDE, f"Bo.start.statuses=['{status}']"]
    assert status not in casting(spell, f"Ann,use,Bo,{spell}", rules=rules).statuses("Bo")


def test_greater_restoration_undoes_harm():
    cure = "greater restoration"
    rows = f"Ann,use,Rex,harm,,2 / {ones(14)}", f"Rex,use,Rex,{cure}"
    assert casting("harm", *rows, rules=knowing("Rex", cure))["Rex"].max_hp == 200


def test_true_seeing_finds_the_invisible():
    rows = "Ann,use,Ann,true seeing", "Tor,end", "Ann,use,Rex,spear,,15 / 1"
    assert (
        casting("true seeing", *rows, rules=["Rex.start.statuses=['invisible']"]).lost("Rex") == 2
    )


@pytest.mark.parametrize(("rows", "comes"), [([], False), (["Bo,react,,at the door"], True)])
def test_an_ally_may_come_through_a_dimension_door(rows, comes):
    played = casting("dimension door", "Ann,use,,dimension door,20 3", *rows, rules=[BESIDE])
    assert (played["Ann"].at, played["Bo"].at[0] >= 19) == ((20, 3), comes)


@pytest.mark.parametrize("spell", ["plane shift", "teleport", "word of recall", "etherealness"])
def test_what_takes_its_caster_out_of_the_fight(spell):
    played = casting(spell, f"Ann,use,,{spell}")
    assert (played["Ann"].down, played["Bo"].down) == (True, False)

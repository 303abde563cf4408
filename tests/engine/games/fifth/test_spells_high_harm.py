"""Spells of level 3 and up that do damage: at once, in an area that stays, or again and again."""

import pytest

from tests.engine.games.fifth.casting import casting, ones

# Rex is out of the way of what is aimed at Tor, who is 5 squares from Ann.
APART = ("Rex.at=[23, 13]", "Tor.at=[8, 3]", "Bo.at=[0, 13]")


@pytest.mark.parametrize(
    ("spell", "dice", "whole"),
    [
        ("fireball", ones(8), 8),
        ("fireball 5", ones(10), 10),
        ("lightning bolt 4", ones(9), 9),
        ("call lightning", ones(3), 3),
        ("wind wall", ones(4), 4),
        ("blight 5", ones(9), 9),
        ("ice storm 5", f"{ones(3)} / {ones(4)}", 7),
        ("phantasmal killer", ones(4), 4),
        ("vitriolic sphere 5", ones(12), 12),
        ("wall of fire", ones(5), 5),
        ("cloudkill", ones(5), 5),
        ("cone of cold", ones(8), 8),
        ("flame strike", f"{ones(5)} / {ones(5)}", 10),
        ("insect plague", ones(4), 4),
        ("chain lightning", ones(10), 10),
        ("finger of death", ones(7), 37),
        ("wall of ice", ones(10), 10),
    ],
)
@pytest.mark.parametrize("save", [14, 15])
def test_a_save_halves_the_damage(spell, dice, whole, save):
    played = casting(spell, f"Ann,use,Tor,{spell},,{save} / {dice}", rules=APART)
    assert played.lost("Tor") == (whole if save < 15 else whole // 2)


def test_a_plant_has_no_save_against_blight():
    played = casting("blight", f"Ann,use,Rex,blight,,{ones(8)}", rules=["Rex.type=plant"])
    assert played.lost("Rex") == 8


@pytest.mark.parametrize(("save", "lost", "most"), [(2, 14, 186), (20, 7, 200)])
def test_harm_cuts_the_maximum_only_on_a_failed_save(save, lost, most):
    played = casting("harm", f"Ann,use,Rex,harm,,{save} / {ones(14)}")
    assert (played.lost("Rex"), played["Rex"].max_hp) == (lost, most)


def test_power_word_kill_goes_by_hp():
    word = "Ann,use,Rex,power word kill"
    assert "dead" in casting("power word kill", word, rules=["Rex.hp=100"]).statuses("Rex")
    assert casting("power word kill", f"{word},,{ones(12)}").lost("Rex") == 12


@pytest.mark.parametrize(
    ("spell", "first", "later", "lost"),
    [
        ("vitriolic sphere", f"2 / {ones(10)}", ones(5), 15),
        ("wall of fire 5", f"2 / {ones(6)}", ones(6), 12),
        ("insect plague", f"2 / {ones(4)}", f"15 / {ones(4)}", 6),
        ("cloudkill", f"2 / {ones(5)}", f"2 / {ones(5)}", 10),
        ("conjure animals", "15", f"2 / {ones(3)}", 3),
        ("black tentacles", "15", f"2 / {ones(3)}", 3),
        ("phantasmal killer", f"2 / {ones(4)}", f"2 / {ones(4)}", 8),
        ("phantasmal killer", f"2 / {ones(4)}", "15", 4),
    ],
)
def test_what_hurts_again_as_the_targets_turn_ends(spell, first, later, lost):
    rows = f"Ann,use,Tor,{spell},,{first}", f"Tor,end,,,,{later}"
    assert casting(spell, *rows, rules=APART).lost("Tor") == lost


def test_walking_into_a_wall_of_fire_burns():
    rows = "Ann,use,,wall of fire,12 3", f"Tor,move,,,10 3,{ones(5)}"
    assert casting("wall of fire", *rows, rules=APART).lost("Tor") == 5


@pytest.mark.parametrize(
    ("spell", "dice"), [("spirit guardians", 3), ("conjure woodland beings", 5)]
)
def test_spirits_strike_once_in_a_turn(spell, dice):
    fails = f"2 / {ones(dice)}"
    rows = [f"Ann,use,,{spell},,{fails}", "Ann,move,,,3 2", f"Rex,end,,,,{fails}"]
    rows += f"Tor,move,,,5 2,{fails}", "Tor,end"
    played = casting(spell, *rows, rules=["Tor.at=[7, 2]"])
    assert (played.lost("Rex"), played.lost("Tor")) == (2 * dice, dice)


def test_spirit_guardians_overtake_a_foe_and_halve_their_speed():
    rows = "Ann,use,,spirit guardians", f"Ann,move,,,5 3,15 / {ones(3)}", "Tor,move,,,8 7 !"
    assert casting("spirit guardians", *rows, rules=APART).lost("Tor") == 1


@pytest.mark.parametrize(
    ("spell", "again", "dice", "lost"),
    [
        ("call lightning 4", "storm cloud", f"2 / {ones(4)}", 8),
        ("arcane hand", "arcane hand", f"15 / {ones(5)}", 10),
    ],
)
def test_a_spell_is_used_again_for_no_slot(spell, again, dice, lost):
    rows = f"Ann,use,Tor,{spell},,{dice}", "Tor,end", f"Ann,react,Tor,{again},,{dice}"
    assert casting(spell, *rows, rules=APART).lost("Tor") == lost


def test_vampiric_touch_heals_half_of_each_touch():
    rows = ["GM,set,Ann,hp=100", "Ann,use,Rex,vampiric touch,,15 / 2 2 2", "Tor,end"]
    played = casting("vampiric touch", *rows, "Ann,react,Rex,shadowed hand,,15 / 4 4 4")
    assert (played.lost("Rex"), played["Ann"].hp) == (18, 109)


def test_a_guardian_of_faith_counts_the_damage_that_it_does():
    rows = "Ann,use,Tor,guardian of faith", *["Tor,roll,,,,2", "Ann,end"] * 3
    played = casting("guardian of faith", *rows, rules=APART)
    assert (played.lost("Tor"), played.statuses("Tor")) == (60, set())


def test_a_faithful_hound_bites_as_its_casters_turn_starts():
    rows = "Ann,use,Tor,faithful hound", "Tor,end", f"Ann,roll,,,,2 / {ones(4)}"
    assert casting("faithful hound", *rows, rules=APART).lost("Tor") == 4


@pytest.mark.parametrize(("dice", "lost"), [(f"2 / {ones(4)}", 12), ("15", 8)])
def test_an_elemental_spirit_holds_whom_it_hurts(dice, lost):
    rows = "Ann,use,Tor,conjure elemental", f"Tor,roll,,,,2 / {ones(8)}", "Ann,end"
    again = f"Tor,roll,,,,20 {dice}"
    played = casting("conjure elemental", *rows, again, rules=APART)
    assert (played.lost("Tor"), "restrained" in played.statuses("Tor")) == (lost, lost > 8)


def test_minor_elementals_add_to_a_hit():
    rows = "Ann,use,,conjure minor elementals", "Tor,end", "Ann,use,Rex,spear,,15 / 1 / 3 3"
    assert casting("conjure minor elementals", *rows).lost("Rex") == 8

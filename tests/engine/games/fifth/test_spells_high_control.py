"""Spells of level 3 and up that hinder foes, or undo their magic."""

import pytest

from tests.engine.games.fifth.casting import casting, knowing, ones

APART = ("Rex.at=[23, 13]", "Tor.at=[8, 3]", "Bo.at=[0, 13]")
STAB = "Rex,use,Ann,spear,,15 / 1"


@pytest.mark.parametrize(
    ("spell", "dice", "status"),
    [
        ("fear", "2", "frightened"),
        ("hypnotic pattern", "2", "incapacitated"),
        ("banishment", "2", "banished"),
        ("black tentacles", "2 / 1 1 1", "restrained"),
        ("compulsion", "2", "charmed"),
        ("polymorph", "2", "polymorph"),
        ("resilient sphere", "2", "resilient sphere"),
        ("dominate person", "2 3", "charmed"),
        ("hold monster", "2", "paralyzed"),
        ("modify memory", "2 3", "incapacitated"),
        ("telekinesis", "2", "restrained"),
    ],
)
def test_what_lasts_only_while_the_caster_concentrates(spell, dice, status):
    cast = f"Ann,use,Tor,{spell},,{dice}"
    assert status in casting(spell, cast, rules=APART).statuses("Tor")
    played = casting(spell, cast, "GM,set,Ann,concentrating=false", "Ann,end", rules=APART)
    assert played.statuses("Tor") == set()


@pytest.mark.parametrize(
    ("spell", "dice"),
    [
        ("hypnotic pattern", "2"),
        ("charm monster", "2 3"),
        ("modify memory", "2 3"),
        ("polymorph", "2"),
    ],
)
def test_what_damage_ends(spell, dice):
    rules = ["Tor.at=[8, 3]", "Bo.at=[12, 3]", "Rex.at=[23, 13]"]
    rows = f"Ann,use,Tor,{spell},,{dice}", "Bo,use,Tor,spear,,15 / 1"
    assert casting(spell, *rows, rules=rules).statuses("Tor") == set()


def test_a_pattern_does_nothing_to_whoever_cannot_be_charmed():
    rules = [*APART, "Tor.immune=['charmed']"]
    played = casting("hypnotic pattern", "Ann,use,Tor,hypnotic pattern,,2", rules=rules)
    assert "incapacitated" not in played.statuses("Tor")


def test_the_afraid_run_and_provoke():
    rows = "Ann,use,Rex,fear,,2", f"{STAB} !", "Rex,end", "Ann,react,Rex,spear,,15 / 1"
    played = casting("fear", *rows[:1], *rows[2:])
    assert (played["Rex"].at, played.lost("Rex")) == ((16, 3), 2)
    casting("fear", *rows[:2])


@pytest.mark.parametrize(("hp", "status"), [(150, "stunned"), (151, "lethargic")])
def test_power_word_stun_goes_by_hp(hp, status):
    played = casting("power word stun", "Ann,use,Rex,power word stun", rules=[f"Rex.hp={hp}"])
    assert played.statuses("Rex") == {status}


def test_the_slowed_have_less_ac_and_one_attack():
    rend = "Rex,use,Ann,rend,,2"
    rows = "Ann,use,Rex,slow,,2", "Bo,use,Rex,spear,,11 / 1", rend, f"{rend} !"
    rules = ["Rex.like=owlbear", "Bo.at=[4, 6]", "Rex.stats.wisdom=0"]
    assert casting("slow", *rows, rules=rules).lost("Rex") == 2


@pytest.mark.parametrize(("chance", "flies"), [(25, False), (26, True)])
def test_a_slowed_spell_may_fail(chance, flies):
    rows = "Ann,use,Rex,slow,,2", f"Rex,use,Rex,fly,,{chance}"
    assert ("fly" in casting("slow", *rows, rules=knowing("Rex", "fly")).statuses("Rex")) == flies


@pytest.mark.parametrize(
    ("dice", "then", "lost"), [("6", " !", 0), ("7 / 15 / 1", " !", 2), ("9", "", 2)]
)
def test_a_d10_rules_the_confused(dice, then, lost):
    rows = "Ann,use,Rex,confusion,6 3,2", f"Rex,roll,,,,{dice}"
    stab = f"{STAB}{then}" if then else f"{STAB} / 20"
    assert casting("confusion", *rows, stab).lost("Ann") == lost


@pytest.mark.parametrize(
    ("spell", "cast", "status"),
    [("bestow curse", ",2", "dodging"), ("stinking cloud", "8 3", "poisoned")],
)
def test_a_failed_save_as_a_turn_starts_loses_its_action(spell, cast, status):
    rows = f"Ann,use,Rex,{spell},{cast}", "Rex,roll,,,,2", "Rex,use,,dash !"
    assert status in casting(spell, *rows).statuses("Rex")


def test_sleet_trips_whoever_starts_a_turn_in_it():
    rows = "Ann,use,Tor,sleet storm", "Tor,roll,,,,2"
    assert "prone" in casting("sleet storm", *rows).statuses("Tor")


def test_overgrowth_leaves_a_quarter_of_a_move():
    casting("plant growth", "Ann,use,Tor,plant growth", "Tor,move,,,15 9 !", "Tor,move,,,14 9")


@pytest.mark.parametrize(("save", "stays"), [(2, True), (15, False)])
def test_three_saves_settle_a_contagion(save, stays):
    rows = f"Ann,use,Rex,contagion,,2 / {ones(11)}", *[f"Rex,end,,,,{save}", "Ann,end"] * 3
    assert ("poisoned" in casting("contagion", *rows).statuses("Rex")) == stays


def test_a_sphere_keeps_blows_out_and_in():
    rows = "Ann,use,Bo,resilient sphere", "Rex,use,Bo,spear,,19", "Bo,use,Rex,spear,,15 / 1 !"
    assert casting("resilient sphere", *rows, rules=["Bo.at=[3, 4]"]).lost("Bo") == 0


@pytest.mark.parametrize(("save", "flies", "slots"), [(14, False, 2), (15, True, 1)])
def test_a_countered_spell_keeps_its_slot(save, flies, slots):
    rules = [*knowing("Rex"), "Rex.traits=['counterspell']"]
    played = casting("fly", "Ann,use,Ann,fly", f"Rex,react,Ann,counterspell,,{save}", rules=rules)
    assert ("fly" in played.statuses("Ann"), played["Ann"].get("slot_3")) == (flies, slots)
    assert played["Rex"].get("slot_3") == 1


@pytest.mark.parametrize(
    ("spell", "dispel", "dice", "ends"),
    [
        ("fly", "dispel magic", "", True),
        ("fly 4", "dispel magic", "9", False),
        ("stoneskin", "dispel magic", "10", True),
        ("stoneskin", "dispel magic 4", "", True),
    ],
)
def test_dispelling_a_higher_spell_takes_a_check(spell, dispel, dice, ends):
    rows = f"Ann,use,Ann,{spell}", f"Rex,use,Ann,{dispel},,{dice}"
    played = casting(spell, *rows, rules=knowing("Rex", dispel))
    assert (played.statuses("Ann") == {"concentrating"}) == ends


@pytest.mark.parametrize("cure", ["remove curse", "greater restoration"])
def test_a_curse_is_lifted(cure):
    rows = "Ann,use,Rex,bestow curse,,2", f"Tor,use,Rex,{cure}"
    played = casting("bestow curse", *rows, rules=["Tor.at=[5, 3]", *knowing("Tor", cure)])
    assert "bestow curse" not in played.statuses("Rex")


def test_a_fiend_is_warded_off_and_then_dismissed():
    spell = "dispel evil and good"
    rows = f"Ann,use,,{spell}", "Rex,use,Ann,spear,,19 2", "Tor,end", f"Ann,react,Rex,{spell},,2"
    played = casting(spell, *rows, rules=["Rex.type=fiend"])
    assert (played.lost("Ann"), played["Rex"].down, played.statuses("Ann")) == (0, True, set())

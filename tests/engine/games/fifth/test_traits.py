"""The traits and bonus actions that many creatures have."""

import pytest

from tests.engine.games.fifth.arena import Played

HIT = "Ann,use,Rex,spear,,13 / 2"
BLAST = (
    'ability.blast={range=9, save="dexterity >= 12", half=true, damage="2d6", type="fire",'
    ' tags=["magical"]}',
    'Ann.abilities=["blast", "spear (guard)"]',
)


def having(*traits):
    return [*BLAST, "Rex.hp=40", f"Rex.traits={list(traits)}"]


def blast(dice):
    return f"Ann,use,Rex,blast,,{dice}"


def test_magic_resistance_is_only_against_magic():
    assert Played(having("magic resistance"), blast("2 18 / 4 4")).lost("Rex") == 4
    plain = [*having("magic resistance"), "ability.blast.tags=[]"]
    assert Played(plain, blast("2 / 4 4")).lost("Rex") == 8


@pytest.mark.parametrize("statuses", [[], ["incapacitated"]])
def test_legendary_resistance_has_its_uses_and_takes_no_reaction(statuses):
    rules = [*having("legendary resistance 2"), f"Rex.start.statuses={statuses}", "Ann.actions=3"]
    rows = blast("2 / 4 4"), "Rex,react,,legendary resistance"
    played = Played(rules, *rows, *rows, rows[0], f"{rows[1]} !")
    assert played["Rex"].get("reactions") == 1
    assert Played(rules, *rows, *rows).lost("Rex") == 8


@pytest.mark.parametrize(("statuses", "dice"), [([], "2 13"), (["stunned"], "13")])
def test_pack_tactics_needs_an_ally_who_can_act(statuses, dice):
    rules = ['Rex.traits=["pack tactics"]', "Tor.at=[3, 4]", f"Tor.start.statuses={statuses}"]
    assert Played(rules, f"Rex,use,Ann,spear,,{dice} / 1").lost("Ann") == 2


@pytest.mark.parametrize("trait", ["agile", "flyby"])
def test_some_provoke_nobody(trait):
    Played(having(trait), "Rex,move,,,8 3", "Ann,react,Rex,spear,,15 / 1 !")


def test_a_swarm_has_no_good_of_healing_or_temporary_hp():
    rules = [*having("swarm"), "ability.mend={heal=5, temp_hp=5, targets='self'}"]
    rules += 'Rex.abilities=["mend"]', "Rex.start.hp=30"
    assert Played(rules, "Rex,use,,mend", HIT)["Rex"].hp == 27


@pytest.mark.parametrize(("dice", "hp"), [("13 / 2 / 7", 1), ("13 / 2 / 6", 0), ("20 / 1 1", 0)])
def test_undead_fortitude(dice, hp):
    rules = [*having("undead fortitude"), "Rex.start.hp=2"]
    assert Played(rules, f"Ann,use,Rex,spear,,{dice}")["Rex"].hp == hp


def test_regeneration():
    assert Played(having("regeneration 2"), HIT, "Rex,use,,dodge").lost("Rex") == 1


TROLL = [*having("troll regeneration 5"), 'Rex.tags=["deathless"]', "Rex.start.hp=3"]


def test_a_troll_is_felled_and_gets_up_again():
    assert Played(TROLL, HIT).statuses("Rex") == {"felled", "unconscious", "prone"}
    played = Played(TROLL, HIT, "Bo,end", "Rex,use,,stand")
    assert (played["Rex"].hp, played.statuses("Rex")) == (5, set())


def test_fire_stops_a_troll_for_one_turn_and_kills_one_that_is_felled():
    assert "dead" in Played(TROLL, blast("2 / 4 4"), "Bo,end", "Tor,end").statuses("Rex")
    rows = blast("2 / 1 1"), "Rex,end"
    assert Played(TROLL, *rows)["Rex"].hp == 1
    assert Played(TROLL, *rows, "Ann,end", "Rex,end")["Rex"].hp == 6


@pytest.mark.parametrize(("face", "lost"), [(15, 0), (16, 3)])
def test_parry(face, lost):
    played = Played(having("parry 3"), f"Ann,use,Rex,spear,,{face} / 2", "Rex,react,,parry")
    assert played.lost("Rex") == lost


@pytest.mark.parametrize(("face", "lost"), [(2, 4), (18, 0)])
def test_evasion(face, lost):
    assert Played(having("evasion"), blast(f"{face} / 4 5")).lost("Rex") == lost


def test_uncanny_dodge_is_only_for_attacks():
    dodge = "Rex,react,,uncanny dodge"
    assert Played(having("uncanny dodge"), "Ann,use,Rex,spear,,13 / 6", dodge).lost("Rex") == 3
    Played(having("uncanny dodge"), blast("18 / 4 4"), f"{dodge} !")


def test_nimble_escape_leaves_the_action():
    rows = "Ann,use,,nimble escape", HIT, "Ann,move,,,0 3", "Rex,react,Ann,spear,,15 / 1 !"
    assert Played(['Ann.abilities=["spear (guard)", "nimble escape"]'], *rows).lost("Rex") == 3


@pytest.mark.parametrize(
    ("ability", "rows", "x"),
    [
        ("cunning action", ["Bo,use,,cunning action", "Bo,choose,,dash"], 15),
        ("deathless agility", ["Bo,use,,deathless agility", "Bo,choose,,dash"], 15),
        ("leap", ["Bo,use,,leap"], 13),
        ("charge 3", ["Bo,use,Tor,charge"], 12),
    ],
)
def test_bonus_actions_that_go_further(ability, rows, x):
    rules = [f'Bo.abilities=["{ability}"]', "Tor.at=[20, 9]"]
    Played(rules, *rows, f"Bo,move,,,{x} 9", f"Bo,move,,,{x + 1} 9 !")

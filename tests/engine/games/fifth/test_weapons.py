"""Weapons, their masteries, and feats. Ann has Strength 3, Dexterity 2 and proficiency 2."""

import pytest

from engine.scenario.faults import ScenarioError
from engine.scenario.library import library_of
from tests.engine.games.fifth.arena import Played, arena

STURDY = "Rex.hp=90", "Tor.hp=90", "Ann.hp=90"


def armed(abilities, traits=(), *more):
    return [
        *STURDY,
        "Ann.stats={strength=3, dexterity=2}",
        "Ann.skills={proficiency=2, escape_dc=13}",
        f"Ann.abilities={list(abilities)}",
        f"Ann.traits={list(traits)}",
        *more,
    ]


def test_there_are_38_weapons_and_each_has_one_mastery():
    library = library_of("5e")
    masteries = {"cleave", "graze", "nick", "push", "sap", "slow", "topple", "vex"}
    entries = [library.entry("ability", name) for name in library.names("ability")]
    tags = [set(each["tags"]) for each in entries if "tags" in each and not each.get("pattern")]
    weapons = [each for each in tags if each & {"simple", "martial"}]
    assert [len(each & masteries) for each in weapons] == [1] * 38


@pytest.mark.parametrize(
    ("weapon", "dexterity", "dice", "lost"),
    [
        ("longsword", 5, "11 / 4", 7),
        ("longsword", 5, "10", 0),
        ("two-handed longsword", 5, "11 / 10", 13),
        ("rapier", 5, "9 / 4", 9),
        ("rapier", 0, "11 / 4", 7),
        ("longbow", 2, "12 20 / 4", 6),
        ("unarmed strike", 5, "11", 4),
        ("unarmed strike", 5, "20", 4),
    ],
)
def test_the_modifier_that_hits_is_the_one_that_damages(weapon, dexterity, dice, lost):
    rules = armed([weapon], [], f"Ann.stats.dexterity={dexterity}")
    assert Played(rules, f"Ann,use,Rex,{weapon},,{dice}").lost("Rex") == lost


@pytest.mark.parametrize(
    ("ability", "face", "statuses", "x"),
    [
        ("grapple", 11, {"grappled"}, 4),
        ("grapple", 12, set(), 4),
        ("shove", 11, {"prone"}, 4),
        ("shove away", 11, set(), 5),
    ],
)
def test_wrestling_takes_the_place_of_one_attack(ability, face, statuses, x):
    rules = armed(["mace", ability], [], "Ann.routines=['2 weapon']")
    miss = "Ann,use,Rex,mace,,2"
    played = Played(rules, miss, f"Ann,use,Rex,{ability},,{face}", f"{miss} !")
    assert (played.statuses("Rex"), played["Rex"].at) == (statuses, (x, 3))


def test_the_huge_cannot_be_wrestled():
    Played(armed(["grapple"], [], "Rex.size=3"), "Ann,use,Rex,grapple,,2 !")


def test_a_loading_weapon_shoots_once_in_a_turn():
    shot = "Ann,use,Rex,light crossbow,,2 2"
    Played(armed(["light crossbow"], [], "Ann.routines=['2 weapon']"), shot, f"{shot} !")


@pytest.mark.parametrize(
    ("traits", "strength", "lost", "bonus"),
    [([], 3, 4, 0), ([], -1, 3, 0), (["two-weapon fighting"], 3, 7, 0), (["nick"], 3, 4, 1)],
)
def test_a_light_weapon_opens_one_extra_attack(traits, strength, lost, bonus):
    rules = armed(
        ["club", "off-hand sickle"], ["two weapons", *traits], f"Ann.stats.strength={strength}"
    )
    extra = "Ann,use,Rex,off-hand sickle,,18 / 4"
    played = Played(rules, f"{extra} !", "Ann,use,Rex,club,,2", extra, f"{extra} !")
    assert (played.lost("Rex"), played["Ann"].get("bonus")) == (lost, bonus)


@pytest.mark.parametrize(("weapon", "at"), [("greataxe", [4, 4]), ("halberd", [5, 3])])
def test_cleave_strikes_a_second_foe_once_in_a_turn(weapon, at):
    rules = armed([weapon], ["cleave"], f"Tor.at={at}", "Ann.routines=['2 weapon']")
    hit = f"Ann,use,Rex,{weapon},,11 / 5"
    played = Played(rules, f"{hit} / 11 / 6", hit)
    assert (played.lost("Rex"), played.lost("Tor")) == (16, 6)


def test_cleave_needs_the_second_foe_in_reach():
    played = Played(
        armed(["greataxe"], ["cleave"], "Tor.at=[5, 3]"), "Ann,use,Rex,greataxe,,11 / 5"
    )
    assert played.went_off("trait.cleave") == 0


@pytest.mark.parametrize(("traits", "lost"), [(["graze"], 3), ([], 0)])
def test_graze_is_only_for_its_master(traits, lost):
    assert Played(armed(["greatsword"], traits), "Ann,use,Rex,greatsword,,2").lost("Rex") == lost


def test_push_is_a_choice_that_costs_no_reaction():
    rules, hit = armed(["warhammer"], ["push"]), "Ann,use,Rex,warhammer,,11 / 1"
    assert Played(rules, hit)["Rex"].at == (4, 3)
    played = Played(rules, hit, "Ann,react,,push")
    assert (played["Rex"].at, played["Ann"].get("reactions")) == ((6, 3), 1)


def test_sap_spoils_one_attack():
    played = Played(armed(["mace"], ["sap"]), "Ann,use,Rex,mace,,11 / 1", "Rex,use,Ann,spear,,19 2")
    assert (played.lost("Ann"), played.statuses("Rex")) == (0, set())


def test_slow_takes_two_squares_however_often_it_hits():
    rules = armed(["club"], ["slow"], "Ann.routines=['2 weapon']")
    hit = "Ann,use,Rex,club,,11 / 1"
    Played(rules, hit, hit, "Rex,move,,,8 3", "Rex,move,,,9 3 !")


@pytest.mark.parametrize(("face", "statuses"), [(11, {"prone"}), (12, set())])
def test_topple(face, statuses):
    played = Played(armed(["maul"], ["topple"]), f"Ann,use,Rex,maul,,11 / 1 1 / {face}")
    assert played.statuses("Rex") == statuses


def test_vex_gives_each_attacker_their_own_advantage_once():
    bo = "Bo.at=[3, 4]", "Bo.abilities=['rapier']", "Bo.traits=['vex']"
    played = Played(
        armed(["rapier"], ["vex"], *bo),
        *(f"{who},use,Rex,rapier,,{dice}" for dice in ("19 / 1", "2 3") for who in ("Ann", "Bo")),
    )
    assert (played.went_off("status.vexing"), played.statuses("Rex")) == (2, set())


@pytest.mark.parametrize(
    ("feat", "weapon", "dice", "lost"),
    [
        ("archery", "longbow", "10 10 / 1", 3),
        ("archery", "javelin", "10", 0),
        ("great weapon fighting", "greatsword", "11 / 1 5", 11),
        ("great weapon fighting", "greatsword", "20 / 1 2 3 4", 16),
        ("great weapon fighting", "longsword", "11 / 1", 4),
        ("savage attacker", "longsword", "11 / 1 7", 10),
    ],
)
def test_feats_that_change_an_attack(feat, weapon, dice, lost):
    assert Played(armed([weapon], [feat]), f"Ann,use,Rex,{weapon},,{dice}").lost("Rex") == lost


def test_defense():
    assert Played(armed([], ["defense"]), "Rex,use,Ann,spear,,13").lost("Ann") == 0


def test_alert():
    state = Played(armed([], ["alert"])).state
    assert state.rules.adjusted(state, state.characters["Ann"], "initiative_bonus", 0) == 2


def test_a_grappler_punches_and_grabs_and_then_has_advantage():
    rules = armed(["unarmed strike"], ["grappler"], "Ann.routines=['2 weapon']")
    punch = "Ann,use,Rex,unarmed strike,,"
    played = Played(rules, f"{punch}11", "Ann,react,,grappler,,2", f"{punch}2 11")
    assert (played.lost("Rex"), played.statuses("Rex")) == (8, {"grappled"})


def test_only_a_floor_can_be_set_on_each_die():
    with pytest.raises(ScenarioError, match="only `at_least` can be to each die"):
        arena('rule.r={on="damage roll", do={add=1, to="each die"}}')

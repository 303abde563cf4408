"""Attacks, turns, conditions and dying."""

import pytest

from tests.engine.games.fifth.arena import Played

OGRE = "Ann.like=ogre", "Ann.at=[2, 3]"
HIT = "Ann,use,Rex,spear,,13 / 2"


def starting(name, *statuses):
    return f"{name}.start.statuses={list(statuses)}"


@pytest.mark.parametrize(("dice", "lost"), [("13 / 2", 3), ("12", 0), ("20 / 2 3", 6)])
def test_an_attack_must_meet_the_ac_and_a_20_doubles_only_the_dice(dice, lost):
    assert Played([], f"Ann,use,Rex,spear,,{dice}").lost("Rex") == lost


@pytest.mark.parametrize(("ac", "dice", "lost"), [(40, "20 / 1 1", 3), (2, "1", 0)])
def test_a_20_always_hits_and_a_1_always_misses(ac, dice, lost):
    assert Played([f"Rex.defence={ac}"], f"Ann,use,Rex,spear,,{dice}").lost("Rex") == lost


def test_a_turn_has_one_action():
    Played([], HIT, f"{HIT} !")


def test_a_multiattack_gives_its_attacks_with_moves_between_and_no_more():
    rend = "Ann,use,Rex,rend,,10 / 1 1"
    played = Played(
        ["Ann.like=owlbear", "Ann.at=[2, 3]", "Rex.hp=50"],
        *(rend, "Ann,move,,,2 2", rend, f"{rend} !", "Ann,use,,dodge !"),
    )
    assert played.lost("Rex") == 14


@pytest.mark.parametrize(("x", "dice"), [(7, "13"), (8, "13 20"), (15, "13 20")])
def test_a_throw_beyond_normal_range_has_disadvantage(x, dice):
    played = Played([f"Tor.at=[{x}, 9]"], f"Bo,use,Tor,spear,,{dice} / 1")
    assert played.lost("Tor") == 2


def test_nothing_is_thrown_beyond_long_range():
    Played(["Tor.at=[16, 9]"], "Bo,use,Tor,spear,,13 20 / 1 !")


@pytest.mark.parametrize(("statuses", "dice"), [((), "13 20"), (("stunned",), "13")])
def test_a_foe_in_the_next_square_spoils_a_throw_unless_incapacitated(statuses, dice):
    played = Played(["Tor.at=[6, 5]", starting("Rex", *statuses)], f"Ann,use,Tor,spear,,{dice} / 1")
    assert played.lost("Tor") == 2


@pytest.mark.parametrize(("cover", "least"), [("half cover", 15), ("three-quarters cover", 18)])
def test_cover(cover, least):
    rules = ["Tor.at=[6, 9]", f"board.ground.rock={{area=[6, 9, 6, 9], tags=['{cover}']}}"]
    assert Played(rules, f"Bo,use,Tor,spear,,{least} / 1").lost("Tor") == 2
    assert Played(rules, f"Bo,use,Tor,spear,,{least - 1}").lost("Tor") == 0


@pytest.mark.parametrize(
    ("who", "status", "dice", "lost"),
    [
        *(("Ann", s, "2 13", 0) for s in ("blinded", "poisoned", "prone", "restrained")),
        *(("Rex", s, "2 13 / 1", 2) for s in ("blinded", "prone", "restrained", "stunned")),
        *(("Rex", s, "2 13 / 1 1", 3) for s in ("paralyzed", "unconscious")),
        ("Ann", "invisible", "2 13 / 1", 2),
        ("Rex", "invisible", "2 13", 0),
        ("Rex", "petrified", "2 13 / 5", 3),
        ("Ann", "exhaustion", "14", 0),
    ],
)
def test_what_a_condition_does_to_an_attack(who, status, dice, lost):
    assert Played([starting(who, status)], f"Ann,use,Rex,spear,,{dice}").lost("Rex") == lost


def test_advantage_and_disadvantage_cancel_however_many_there_are():
    rules = [starting("Ann", "poisoned", "blinded"), starting("Rex", "prone")]
    assert Played(rules, HIT).lost("Rex") == 3


@pytest.mark.parametrize("status", ["incapacitated", "stunned", "paralyzed", "unconscious"])
def test_the_incapacitated_neither_act_nor_react(status):
    Played([starting("Rex", status)], "Ann,move,,,0 3", "Rex,react,Ann,spear,,15 / 1 !")
    Played([starting("Rex", status)], "Rex,use,,dodge !")


@pytest.mark.parametrize(("status", "x"), [("exhaustion", 8), ("prone", 6), ("restrained", 3)])
def test_what_a_condition_does_to_speed(status, x):
    steps = [f"Bo,move,,,{x} 9"] * (x > 3)
    Played([starting("Bo", status)], *steps, f"Bo,move,,,{x + 1} 9 !")


def test_standing_takes_half_of_ones_speed():
    Played([starting("Bo", "prone")], "Bo,use,,stand", "Bo,move,,,6 9", "Bo,move,,,7 9 !")


def test_dash():
    Played(["Tor.at=[20, 9]"], "Bo,use,,dash", "Bo,move,,,15 9", "Bo,move,,,16 9 !")


def test_an_opportunity_attack_unless_the_mover_has_disengaged():
    leaving = "Ann,move,,,0 3", "Rex,react,Ann,spear,,15 / 4"
    assert Played([], *leaving).lost("Ann") == 5
    Played([], "Ann,use,,disengage", leaving[0], f"{leaving[1]} !")


def test_dodge():
    assert Played([], "Ann,use,,dodge", "Rex,use,Ann,spear,,18 3").lost("Ann") == 0


def test_help_is_for_one_attack_by_an_ally():
    played = Played(["Bo.at=[3, 4]"], "Ann,use,Rex,help", "Bo,use,Rex,spear,,2 13 / 1", HIT)
    assert played.lost("Rex") == 5


def test_a_readied_attack_meets_a_foe_who_comes_near():
    played = Played([], "Bo,use,,ready", "Tor,move,,,7 9", "Bo,react,Tor,spear,,13 / 1")
    assert played.lost("Tor") == 2


FELLED = "Rex,use,Ann,spear,,15 / 3"


def death_saves(*faces):
    rows = (row for face in faces for row in (f"Ann,roll,,,,{face}", "Rex,end"))
    return Played(["Ann.start.hp=1"], FELLED, *rows)


@pytest.mark.parametrize(
    ("faces", "hp", "statuses"),
    [
        ((10, 9, 10, 9), 0, {"dying", "unconscious", "prone"}),
        ((10, 9, 10, 10), 0, {"dying", "stable", "unconscious", "prone"}),
        ((9, 9, 20), 1, {"prone"}),
    ],
)
def test_death_saves(faces, hp, statuses):
    played = death_saves(*faces)
    assert (played["Ann"].hp, played.statuses("Ann")) == (hp, statuses)


@pytest.mark.parametrize("faces", [(9, 9, 9), (1, 9), (10, 10, 1, 1)])
def test_three_failures_kill_and_a_1_is_two(faces):
    assert "dead" in death_saves(*faces).statuses("Ann")


def test_a_hit_on_the_dying_from_the_next_square_is_two_failures():
    played = Played(["Ann.start.hp=1", "Tor.at=[4, 4]"], FELLED, "Tor,use,Ann,spear,,2 13 / 1 1")
    assert played["Ann"].get("death_failures") == 2


@pytest.mark.parametrize(("dice", "is_dead"), [("8 7 1 1", False), ("8 8 1 1", True)])
def test_massive_damage_kills_outright(dice, is_dead):
    played = Played(["Rex.like=ogre"], f"Rex,use,Ann,greatclub,,20 / {dice}")
    assert ("dead" in played.statuses("Ann")) == is_dead


def test_a_monster_dies_at_0_hp():
    assert "dead" in Played(["Rex.start.hp=3"], HIT).statuses("Rex")


def test_the_dying_can_be_made_stable_and_are_tended_after_a_win():
    rules = ["Ann.start.hp=1", "Bo.at=[3, 4]", "Rex.start.hp=1"]
    assert "stable" in Played(rules, FELLED, "Bo,use,Ann,stabilize,,10").statuses("Ann")
    won = Played(rules, FELLED, "GM,set,Tor,hp=0", "Bo,use,Rex,spear,,15 / 1", "Bo,end")
    assert (won.state.winner, won["Ann"].hp) == ("party", 1)


def test_a_party_of_the_dying_has_lost():
    assert Played(["Ann.start.hp=1", "Bo.start.hp=0"], FELLED, "Rex,end").state.winner == "foes"

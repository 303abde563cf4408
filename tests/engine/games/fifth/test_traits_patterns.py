"""Auras, and the traits and reactions that a few creatures have."""

import pytest

from tests.engine.games.fifth.arena import Played

HIT = "Ann,use,Rex,spear,,13 / 2"


def having(like, values="", *more):
    return [f'trait.it={{like="{like}", with={{{values}}}}}', 'Rex.traits=["it"]', *more]


@pytest.mark.parametrize(("face", "lost"), [(2, 7), (18, 3)])
def test_a_death_burst(face, lost):
    rules = having("death burst", 'dc=11, damage="2d6", type="fire"', "Rex.start.hp=1")
    played = Played(rules, f"{HIT} / {face} / 3 4")
    assert (played.lost("Ann"), played.lost("Bo")) == (lost, 0)


@pytest.mark.parametrize(("whom", "lost"), [("others", 4), ("enemies", 0)])
def test_a_fire_aura(whom, lost):
    rules = having("fire aura", f'damage="1d6", whom="{whom}"', "Tor.at=[5, 3]")
    played = Played(rules, "Rex,end,,,,4")
    assert (played.lost("Ann"), played.lost("Tor")) == (4, lost)


@pytest.mark.parametrize(
    ("like", "face", "statuses"),
    [
        ("stench", 2, {"poisoned"}),
        ("stench", 18, set()),
        ("daunting aura", 2, {"frightened"}),
        ("daunting aura", 18, {"inured"}),
    ],
)
def test_auras_that_call_for_a_save(like, face, statuses):
    played = Played(having(like, "dc=11", "Bo.at=[4, 4]"), "Ann,end", f"Bo,roll,,,,{face}")
    assert played.statuses("Bo") == statuses


def test_corrosive_form_is_only_for_melee():
    rules = having("corrosive form", 'damage="1d8"', "Bo.at=[4, 6]")
    played = Played(rules, f"{HIT} / 5", "Bo,use,Rex,spear,,13 / 1")
    assert (played.lost("Ann"), played.lost("Bo")) == (5, 0)


@pytest.mark.parametrize("kind", ["acid", "fire", "lightning"])
def test_absorption_heals_by_its_own_part_of_a_blow(kind):
    rules = [f'Rex.traits=["{kind} absorption"]', f'Rex.immune=["{kind}"]', "Rex.start.hp=3"]
    rules += f'ability.zap={{damage=2, type="cold", plus={{{kind}=6}}}}', 'Ann.abilities=["zap"]'
    assert Played(rules, "Ann,use,Rex,zap")["Rex"].hp == 7


@pytest.mark.parametrize(
    ("trait", "change", "dice"),
    [
        ("bloodied fury", "Ann.start.hp=5", "2 13"),
        ("bloodied fury", "Ann.start.hp=6", "13"),
        ("bloodied frenzy", "Ann.start.hp=5", "2 13"),
        ("blood frenzy", "Rex.start.hp=10", "2 13"),
    ],
)
def test_blood_gives_advantage(trait, change, dice):
    played = Played([f'Ann.traits=["{trait}"]', change], f"Ann,use,Rex,spear,,{dice} / 1")
    assert played.went_off(f"trait.{trait}") == len(dice.split()) - 1


@pytest.mark.parametrize(("face", "refused"), [(5, ""), (6, " !")])
def test_the_berserk_attack_the_nearest(face, refused):
    rules = ['Rex.traits=["berserk"]', "Rex.start.hp=5"]
    Played(rules, f"Rex,roll,,,,{face}", f"Rex,use,Bo,spear,,2 2{refused}")


@pytest.mark.parametrize(("hp", "refused"), [(5, ""), (6, " !")])
def test_rampage(hp, refused):
    rules = ['Ann.traits=["rampage"]', f"Rex.start.hp={hp}"]
    played = Played(rules, HIT, f"Ann,react,Rex,rampage,,13 / 2{refused}")
    assert refused or played["Rex"].hp == 0


@pytest.mark.parametrize(("x", "dice", "statuses"), [(8, "1 / 4", {"prone"}), (7, "5", set())])
def test_a_running_attack(x, dice, statuses):
    rules = having("running attack", 'attack="spear", extra="1d6"', f"Rex.at=[{x}, 3]")
    played = Played(rules, "Rex,move,,,4 3", f"Rex,use,Ann,spear,,13 / {dice}")
    assert (played.lost("Ann"), played.statuses("Ann")) == (6, statuses)


def test_a_riposte_strikes_back():
    played = Played(
        ['Rex.traits=["riposte 3"]'], "Ann,use,Rex,spear,,13", "Rex,react,,riposte,,15 / 4"
    )
    assert (played.lost("Ann"), played.lost("Rex"), played.statuses("Rex")) == (5, 0, set())


def test_a_redirected_attack_hits_an_ally():
    rules = ['Rex.traits=["redirect attack"]', "Tor.at=[5, 3]"]
    played = Played(rules, HIT, "Rex,react,,redirect attack")
    assert (played.lost("Rex"), played.lost("Tor"), played["Rex"].at) == (0, 3, (5, 3))


def summoned(played):
    return [each.hp for each in played.state.on_board if "summoned" in each.statuses]


@pytest.mark.parametrize(("hp", "each"), [(22, 9), (21, 9), (23, 10)])
def test_a_split_shares_the_hp_that_are_left(hp, each):
    rules = having("split", 'into="guard"', "Rex.hp=40", f"Rex.start.hp={hp}")
    played = Played(rules, HIT, "Rex,react,,it")
    assert (summoned(played), played["Rex"].at) == ([each, each], None)


def test_the_cursed_turn_as_they_fall():
    rules = having("lycanthropy", 'into="guard"', "Ann.start.hp=1")
    played = Played([*rules, 'Ann.start.statuses=["cursed to turn"]'], "Rex,use,Ann,spear,,13 / 2")
    assert (summoned(played), played["Ann"].at) == ([10], None)


def test_a_stake_destroys_only_the_helpless():
    rules = ['Rex.traits=["stake to the heart"]']
    assert Played(rules, HIT).lost("Rex") == 3
    assert "dead" in Played([*rules, 'Rex.start.statuses=["incapacitated"]'], HIT).statuses("Rex")

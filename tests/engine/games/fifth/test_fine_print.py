"""Clauses that are easily lost: what a move provokes, what a limb holds, what is one blow."""

import pytest

from tests.engine.games.fifth.arena import Played

DRAGON = "Rex.like=adult white dragon", "Ann.hp=200"
POUNCE = "Rex,react,Ann,pounce,,15 / 1 1 / 1"


def giving(status):
    """Ann can give it to anyone, for no action."""
    it = f'ability.it={{targets="any", actions=0, range=20, do=[{{apply="{status}"}}]}}'
    return it, 'Ann.abilities=["it", "spear (guard)"]'


def knowing(*spells):
    return "Ann.like=wizard 9", f"Ann.abilities={list(spells)}"


def test_a_pounce_provokes():
    rules = [*DRAGON, "Rex.at=[10, 3]", "Bo.at=[13, 3]"]
    played = Played(rules, "Ann,end", POUNCE, "Bo,react,Rex,spear,,19 / 4")
    assert (played.lost("Rex"), played.lost("Ann")) == (5, 9)


def test_a_pounce_needs_speed():
    rules = [*DRAGON, "Rex.at=[10, 3]", *giving("no speed")]
    played = Played(rules, "Ann,use,Rex,it", "Ann,end", "Rex,react,Ann,pounce")
    assert (played["Rex"].at, played.lost("Ann")) == ((10, 3), 0)


@pytest.mark.parametrize("status", ["no reactions", "slow"])
def test_a_legendary_action_is_no_reaction(status):
    rules = [*DRAGON, *giving(status)]
    assert Played(rules, "Ann,use,Rex,it", "Ann,end", POUNCE).lost("Ann") == 9
    Played(rules, "Ann,use,Rex,it", "Ann,move,,,0 3", "Rex,react,Ann,rend,,15 / 1 1 / 1 !")


def test_a_bite_is_one_blow_on_the_dying():
    rules = [
        "Rex.like=vampire spawn",
        "Ann.hp=30",
        'Ann.resist=["necrotic"]',
        *giving("restrained"),
    ]
    rules.append('ability.drop={targets="self", actions=0, do=[{spend={hp=30}}]}')
    rules.append('Ann.abilities=["it", "drop"]')
    played = Played(rules, "Ann,use,Ann,it", "Ann,use,,drop", "Rex,use,Ann,bite,,2 / 1 / 2 2 2")
    assert (played["Ann"].get("death_failures"), played["Ann"].max_hp) == (1, 27)


def test_a_slam_that_fells_still_drains():
    played = Played(["Rex.like=clay golem"], "Rex,use,Ann,slam,,15 / 7 / 3")
    assert (played["Ann"].hp, played["Ann"].max_hp) == (0, 8)


def test_nothing_drains_the_immune():
    rules = ["Rex.like=clay golem", 'Ann.immune=["acid"]']
    assert Played(rules, "Rex,use,Ann,slam,,15 / 1 / 3")["Ann"].max_hp == 11


def test_a_golem_keeps_its_shape():
    played = Played([*knowing("polymorph"), "Rex.like=stone golem"], "Ann,use,Rex,polymorph,,1 1")
    assert (played.statuses("Rex"), played["Rex"].get("temp_hp")) == (set(), 0)


def test_a_visage_must_be_seen():
    rules = ["Rex.like=doppelganger", "Bo.at=[5, 3]", *giving("blinded")]
    played = Played(rules, "Ann,use,Ann,it", "Rex,use,,unsettling visage,,2")
    assert (played.statuses("Ann"), played.statuses("Bo")) == ({"blinded"}, {"frightened"})


def test_a_hold_takes_up_its_limbs():
    rules = ["Rex.like=griffon", "Bo.at=[3, 4]"]
    played = Played(rules, "Rex,use,Ann,rend,,15 / 1", "Rex,use,Bo,rend,,15 / 1")
    assert (played.statuses("Ann"), played.statuses("Bo")) == ({"grappled"}, set())


def test_someone_large_fills_a_cube():
    rules = ["Rex.like=gelatinous cube", "Ann.like=ogre", "Ann.at=[2, 3]", "Bo.at=[1, 3]"]
    played = Played(rules, "Rex,use,Ann,engulf,,2 / 1 1 1")
    assert "engulfed" in played.statuses("Ann")
    assert sum(hold.stacks for hold in played["Rex"].holds["gorged"]) == 4


def test_a_charge_provokes():
    rules = ["Rex.like=troll", "Bo.at=[12, 3]"]
    played = Played(rules, "Rex,use,Bo,charge", "Ann,react,Rex,spear,,19 / 4")
    assert played.lost("Rex") == 5


@pytest.mark.parametrize(("spell", "status"), [("grease", "prone"), ("web", "restrained")])
def test_being_pushed_in_is_entering(spell, status):
    rules = [*knowing(spell, "it"), 'ability.it={targets="enemy", actions=0, do=[{push=5}]}']
    played = Played(rules, f"Ann,use,,{spell},9 3", "Ann,use,Rex,it,,2")
    assert status in played.statuses("Rex")


def test_a_shield_is_the_one_slot_of_ones_own_turn():
    cast, provoke = "Ann,use,Tor,magic missile,,1 / 1 / 1", "Ann,move,,,1 3"
    rows = provoke, "Rex,react,Ann,spear,,15 / 1"
    Played(knowing("magic missile"), cast, *rows, "Ann,react,,shield !")
    Played(knowing("magic missile"), *rows, "Ann,react,,shield", f"{cast} !")


def test_a_shield_ends_invisibility():
    rows = "Ann,use,Ann,invisibility", "Rex,use,Ann,spear,,15 15 / 1", "Ann,react,,shield"
    assert "invisible" not in Played(knowing("invisibility"), *rows).statuses("Ann")


def test_plain_chance_is_no_check():
    rules = [*giving("inspired"), *knowing("mirror image", "it"), "Ann.traits=[]"]
    rows = "Ann,use,Ann,it", "Ann,use,,mirror image", "Rex,use,Ann,spear,,18 / 2 2 2 / 1"
    played = Played(rules, *rows)
    assert played.lost("Ann") == 2
    assert "inspired" in played.statuses("Ann")

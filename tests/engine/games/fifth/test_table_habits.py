"""Rows as tables really write them."""

import pytest

from events.kinds.combat import Rolled
from tests.engine.games.fifth.arena import Played
from tests.support import only

DRAGON = ["Tor.like=adult white dragon", "Bo.hp=99", "Bo.at=[11, 9]"]
POUNCE = "Tor,react,Bo,pounce,,10 / 1 1 / 1"
BREATH = ["Ann.like=red dragon wyrmling", "Rex.hp=50", "Tor.hp=50", "Tor.at=[5, 3]"]


def test_one_legendary_action_follows_each_turn_but_the_creatures_own():
    rows = "Ann,use,,dodge", POUNCE, f"{POUNCE} !", "Bo,end", POUNCE, "Tor,end", f"{POUNCE} !"
    played = Played(DRAGON, *rows)
    assert (played.lost("Bo"), played.state.round) == (18, 2)


def test_legendary_actions_run_out():
    rules = [*DRAGON, "Tor.legendary_uses=1"]
    Played(rules, "Ann,end", POUNCE, "Bo,end", f"{POUNCE} !")


@pytest.mark.parametrize(("saves", "thrown"), [("20 / 20", ["Rex", "Tor"]), ("20", ["Tor"])])
def test_a_save_that_must_fail_needs_no_die(saves, thrown):
    row = f"Ann,use,Rex+Tor,fire breath,6 3,{saves} / 2 2 2 2 2 2 2"
    played = Played([*BREATH, "Rex.start.statuses=['paralyzed']"], row)
    assert (played.lost("Rex"), played.lost("Tor")) == (14, 7)
    assert [e.actor for e in only(Rolled, played.events) if e.purpose == "save"] == thrown


def test_any_other_save_does():
    Played(BREATH, "Ann,use,Rex+Tor,fire breath,6 3,20 / 2 2 2 2 2 2 2 !")


@pytest.mark.parametrize("dice", ["1 / 2 / 3", "1 2 3"])
def test_darts_may_be_thrown_together(dice):
    assert Played(["Ann.like=wizard 1"], f"Ann,use,Rex,magic missile,,{dice}").lost("Rex") == 9


def test_a_basic_action_can_stand_in_the_action_column():
    assert Played(["Ann.start.statuses=['prone']"], "Ann,stand", "Ann,dodge").statuses("Ann") == {
        "dodging"
    }


def test_attack_is_read_as_use():
    assert Played([], "Ann,attack,Rex,spear,,15 / 1").lost("Rex") == 2


def test_a_goblin_disengages_after_attacking_and_a_guard_cannot():
    goblin = "Ann,use,Rex,scimitar,,2", "Ann,use,,disengage"
    assert Played(["Ann.like=goblin warrior"], *goblin).statuses("Ann") == {"disengaged"}
    Played([], "Ann,use,Rex,spear,,2", "Ann,use,,disengage !")


def test_a_roll_with_no_dice_only_brings_the_turn():
    assert Played(["Tor.like=troll", "Tor.start.hp=2"], "Tor,roll")["Tor"].hp == 17
